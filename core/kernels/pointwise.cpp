#include "core/kernels/pointwise.h"

#include <algorithm>
#include <array>

namespace gazemap {
namespace {

using Index = std::int64_t;

/// result = left × right, or += if `Add`. The left matrix may be transposed, so it has two steps.
template <bool Add>
struct Product {
  const float* left;
  Index row_step, inner_step;
  const Lanes* right;
  Lanes* result;
  Index inner, groups;

  /// Twelve sums fill AVX2's registers.
  template <Index Rows, Index Groups>
  [[gnu::always_inline]] void tile(Index row, Index group) const {
    std::array<Lanes, Rows * Groups> sums{};
    const float* a = left + row * row_step;
    const Lanes* b = right + group;
    for (Index k = 0; k < inner; ++k, a += inner_step, b += groups) {
#pragma GCC unroll 12
      for (Index i = 0; i < Rows * Groups; ++i) sums[i] += a[i / Groups * row_step] * b[i % Groups];
    }
#pragma GCC unroll 12
    for (Index i = 0; i < Rows * Groups; ++i) {
      Lanes& place = result[(row + i / Groups) * groups + group + i % Groups];
      place = Add ? place + sums[i] : sums[i];
    }
  }

  template <Index Rows = 4>
  void run(Index rows, Index row = 0) const {
    const Product own = *this;  // Or each store would make the compiler read the members again.
    for (; row + Rows <= rows; row += Rows) {
      Index group = 0;
      for (; own.groups - group >= 3 && own.groups - group != 4; group += 3) own.tile<Rows, 3>(row, group);
      for (; own.groups - group >= 2; group += 2) own.tile<Rows, 2>(row, group);
      if (group < own.groups) own.tile<Rows, 1>(row, group);
    }
    if constexpr (Rows > 1) run<1>(rows, row);
  }
};

const float* floats(const Lanes* lanes) { return static_cast<const float*>(static_cast<const void*>(lanes)); }

}  // namespace

void multiply(const Patch& input, const Patch& matrix, const Patch& output) {
  const Index channels = input.groups * kLanes;
  Product<false>{floats(input.first), channels, 1, matrix.first, output.first, channels, output.groups}.run(
      input.width);
}

void add_outer_products(const Patch& input, const Patch& output_slope, const Patch& matrix_slope) {
  const Index channels = input.groups * kLanes;
  Product<true>{floats(input.first), 1,           channels,           output_slope.first,
                matrix_slope.first,  input.width, output_slope.groups}
      .run(channels);
}

}  // namespace gazemap
