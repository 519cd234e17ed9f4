#pragma once

#include <span>

namespace mandelscope {

/// Into rising order, in vectors. The window sorts its survey in every frame, where std::sort would take
/// longer than the pixels.
void sort_rising(std::span<double> values);

}  // namespace mandelscope
