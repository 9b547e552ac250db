#include "core/kernels/depthwise.h"

#include <algorithm>
#include <array>

namespace gazemap {
namespace {

using Index = std::int64_t;

/// A walk over rows and columns, in steps of lanes.
struct Walk {
  const Lanes* first;
  Index row_step, column_step;
};

/// Sums weights times values over a window, for `Count` windows that lie `spacing` apart in the values.
struct Correlation {
  Walk weights, values;
  Index rows, columns, spacing;

  template <Index Count>
  [[gnu::always_inline]] void add_to(std::array<Lanes, Count>& sums, Index group, Index first) const {
    for (Index row = 0; row < rows; ++row) {
      const Lanes* weight = weights.first + row * weights.row_step + group;
      const Lanes* value = values.first + row * values.row_step + first * spacing + group;
      for (Index column = 0; column < columns; ++column, weight += weights.column_step, value += values.column_step) {
#pragma GCC unroll 8
        for (Index i = 0; i < Count; ++i) sums[i] += *weight * value[i * spacing];
      }
    }
  }

  /// Writes `count` pixels that lie `step` apart, as many at once as keep the multipliers busy.
  template <Index Count = 8>
  void write(Lanes* pixels, Index count, Index step, Index groups, Index first = 0) const {
    const Correlation own = *this;  // Or each store would make the compiler read the members again.
    for (; first + Count <= count; first += Count) {
      for (Index group = 0; group < groups; ++group) {
        std::array<Lanes, Count> sums{};
        own.add_to<Count>(sums, group, first);
#pragma GCC unroll 8
        for (Index i = 0; i < Count; ++i) pixels[(first + i) * step + group] = sums[i];
      }
    }
    if constexpr (Count > 1) write<Count / 2>(pixels, count, step, groups, first);
  }

  template <Index Count>
  void add_to_row(Lanes* pixels, Index groups) const {
    for (Index group = 0; group < groups; ++group) {
      std::array<Lanes, Count> sums{};
      add_to<Count>(sums, group, 0);
#pragma GCC unroll 8
      for (Index i = 0; i < Count; ++i) pixels[i * groups + group] += sums[i];
    }
  }
};

Walk walk(const Patch& patch, Index y, Index x, Index step) {
  return {patch.at(y, x), step * (patch.at(1) - patch.at(0)), step * patch.groups};
}

}  // namespace

void Depthwise::forward(const Patch& input, const Patch& output) const {
  const Index half = kernel.width / 2;
  for (Index y = 0; y < output.height; ++y) {
    const Index top = y * stride - half;
    const Index first = std::max<Index>(0, -top);
    Correlation{.weights = walk(kernel, first, 0, 1),
                .values = walk(input, top + first, -half, 1),
                .rows = std::min(kernel.height, input.height - top) - first,
                .columns = kernel.width,
                .spacing = stride * input.groups}
        .write(output.at(y), output.width, output.groups, output.groups);
  }
}

void Depthwise::to_input(const Patch& output_slope, const Patch& input_slope) const {
  const Index half = kernel.width / 2;
  const auto strides_in = [&](Index length) { return (length + stride - 1) / stride; };
  for (Index y = 0; y < input_slope.height; ++y) {
    // From the last output that saw a pixel, back to the first. With a stride, each saw it through other taps.
    const Index last = std::min(output_slope.height - 1, (y + half) / stride);
    const Index tap_y = y + half - last * stride;
    for (Index x = 0; x < std::min(stride, input_slope.width); ++x) {
      const Index tap_x = (x + half) % stride;
      Correlation{.weights = walk(kernel, tap_y, tap_x, stride),
                  .values = walk(output_slope, last, (x + half) / stride, -1),
                  .rows = std::min(last + 1, strides_in(kernel.height - tap_y)),
                  .columns = strides_in(kernel.width - tap_x),
                  .spacing = kernel.groups}
          .write(input_slope.at(y, x), strides_in(input_slope.width - x), stride * kernel.groups, kernel.groups);
    }
  }
}

void Depthwise::add_to_kernel(const Patch& input, const Patch& output_slope, const Patch& kernel_slope) const {
  const Index half = kernel.width / 2;
  const Index band = std::max<Index>(1, 64 / output_slope.width);  // Rows that stay in the cache from tap to tap.
  for (Index top = 0; top < output_slope.height; top += band) {
    for (Index tap_y = 0; tap_y < kernel.height; ++tap_y) {
      const Index first = std::max(top, (half - tap_y + stride - 1) / stride);
      const Index end =
          std::min({top + band, output_slope.height, (input.height + half - tap_y + stride - 1) / stride});
      if (first >= end) continue;
      const Correlation taps{.weights = walk(output_slope, first, 0, 1),
                             .values = walk(input, first * stride + tap_y - half, -half, stride),
                             .rows = end - first,
                             .columns = output_slope.width,
                             .spacing = kernel.groups};
      if (kernel.width == 3) taps.add_to_row<3>(kernel_slope.at(tap_y), kernel.groups);
      if (kernel.width == 5) taps.add_to_row<5>(kernel_slope.at(tap_y), kernel.groups);
      if (kernel.width == 7) taps.add_to_row<7>(kernel_slope.at(tap_y), kernel.groups);
    }
  }
}

}  // namespace gazemap
