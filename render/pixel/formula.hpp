#pragma once

#include "render/pixel/complex.hpp"

namespace mandelscope {

#include "render/pixel/formula.inl"

}  // namespace mandelscope
