#pragma once

#include <algorithm>
#include <vector>

namespace gazemap {

/// Of at least one value.
inline double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace gazemap
