#pragma once

#include "app/jobs/parcel.hpp"
#include "render/engine/still.hpp"

namespace mandelscope {

/// Calls `visit` with a pointer to each of Tile's vectors.
template <class Visit>
void for_each_plane(const Visit& visit) {
  visit(&Tile::rgb8);
  visit(&Tile::rgb16);
  visit(&Tile::light);
  visit(&Tile::counts);
  visit(&Tile::fractions);
  visit(&Tile::distances);
  visit(&Tile::work);
}

inline Parcel pack(const Tile& tile) {
  Parcel parcel;
  parcel.put(tile.rect, tile.kernel_time);
  for_each_plane([&](auto plane) { parcel.put(tile.*plane); });
  return parcel;
}

inline Tile unpack_tile(Parcel parcel) {
  Tile tile;
  parcel.take(tile.rect, tile.kernel_time);
  for_each_plane([&](auto plane) { parcel.take(tile.*plane); });
  return tile;
}

}  // namespace mandelscope
