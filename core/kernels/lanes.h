#pragma once

#include <cstdint>

namespace gazemap {

/// Eight neighbouring channels of one pixel. All of LiteGaze's widths are multiples of eight.
constexpr std::int64_t kLanes = 8;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));

/// Some pixels of a channels-last tensor: one image, or a run of pixels as a single row.
struct Patch {
  Lanes* first;
  std::int64_t height, width, groups;  ///< A pixel is `groups` of lanes.
  std::int64_t margin = 0;             ///< Pixels of zeros before and after each row.

  Lanes* at(std::int64_t y, std::int64_t x = 0) const {
    return first + (y * (width + 2 * margin) + margin + x) * groups;
  }
};

}  // namespace gazemap
