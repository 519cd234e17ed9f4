#include "render/numbers/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

namespace mandelscope {

void sort_rising(std::span<double> values) {
  hwy::Sorter()(values.data(), values.size(), hwy::SortAscending());
}

}  // namespace mandelscope
