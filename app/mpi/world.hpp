#pragma once

#include <stop_token>

#include "app/jobs/parcel.hpp"

namespace mandelscope {

/// Owns MPI. Rank 0 leads. Waits sleep, where MPI's own would keep a core busy, and throw Cancelled on
/// `stop`. Several threads may call it, each for ranks of its own. A failure of MPI ends every rank.
class World {
 public:
  World(int& argc, char**& argv);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  int rank() const { return rank_; }
  int size() const { return size_; }
  /// Counts from 0 on each machine, and leaves out the leader.
  int place_on_node() const { return place_on_node_; }

  void send(int to, const Parcel& parcel) const;
  Parcel receive(int from, const std::stop_token& stop) const;
  /// Every rank calls it, and gets the leader's parcel.
  Parcel broadcast(Parcel parcel, const std::stop_token& stop) const;
  /// Ends every rank.
  [[noreturn]] void abort(int exit_code) const;

 private:
  int rank_ = 0;
  int size_ = 1;
  int place_on_node_ = 0;
};

}  // namespace mandelscope
