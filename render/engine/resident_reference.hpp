#pragma once

#include <memory>

#include "render/deep/reference.hpp"
#include "render/engine/buffer.hpp"

namespace mandelscope {

/// A reference in a back end's memory, with the mantissas of one number type.
struct ResidentReference {
  std::shared_ptr<const Reference> source;
  NumberType type;
  Buffer<std::byte> values;
  Buffer<int> reach;
  Buffer<std::byte> table;
};

/// Null for direct iteration; `held` itself if it is this very reference already.
std::shared_ptr<const ResidentReference> make_resident(Backend& backend,
                                                       std::shared_ptr<const Reference> reference,
                                                       NumberType type,
                                                       std::shared_ptr<const ResidentReference> held);

}  // namespace mandelscope
