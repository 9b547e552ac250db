#include "core/kernels/pointwise.h"

#include <algorithm>
#include <array>
#include <cstring>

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

  template <Index Rows, Index Count, typename Vector = Lanes>
  [[gnu::always_inline]] void tile(Index row, Index group) const {
    constexpr Index kGroups = sizeof(Vector) / (kLanes * sizeof(float));
    const auto load = [](const Lanes* lanes, Vector& vector) { std::memcpy(&vector, lanes, sizeof vector); };
    std::array<Vector, Rows * Count> sums{};
    const float* a = left + row * row_step;
    const Lanes* b = right + group;
    for (Index k = 0; k < inner; ++k, a += inner_step, b += groups) {
#pragma GCC unroll 16
      for (Index i = 0; i < Rows * Count; ++i) {
        Vector factor;
        load(b + i % Count * kGroups, factor);
        sums[i] += a[i / Count * row_step] * factor;
      }
    }
#pragma GCC unroll 16
    for (Index i = 0; i < Rows * Count; ++i) {
      Lanes* place = result + (row + i / Count) * groups + group + i % Count * kGroups;
      Vector sum{};
      if (Add) load(place, sum);
      sum += sums[i];
      std::memcpy(place, &sum, sizeof sum);
    }
  }

  template <Index Rows = 4>
  void run(Index rows, Index row = 0) const {
    const Product own = *this;  // Or each store would make the compiler read the members again.
    for (; row + Rows <= rows; row += Rows) {
      Index group = 0;
#ifdef __AVX512F__
      using Wide = float __attribute__((vector_size(2 * sizeof(Lanes))));
      for (; own.groups - group >= 6 && own.groups - group != 8; group += 6) own.tile<Rows, 3, Wide>(row, group);
      for (; own.groups - group >= 4; group += 4) own.tile<Rows, 2, Wide>(row, group);
#endif
      // Twelve sums fill AVX2's registers.
      for (; own.groups - group >= 3 && own.groups - group != 4; group += 3) own.tile<Rows, 3>(row, group);
      for (; own.groups - group >= 2; group += 2) own.tile<Rows, 2>(row, group);
      if (group < own.groups) own.tile<Rows, 1>(row, group);
    }
    if constexpr (Rows > 1) run<1>(rows, row);
  }
};

const float* floats(const Lanes* lanes) { return reinterpret_cast<const float*>(lanes); }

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
