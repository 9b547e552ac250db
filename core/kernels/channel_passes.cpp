#include "core/kernels/channel_passes.h"

#include <array>

namespace gazemap {
namespace {

using Index = std::int64_t;
using Pair = std::array<Lanes, 2>;

/// Patches of one size.
struct Pass {
  Patch raw, slope, result, terms;

  /// Calls `job(raw, slope, terms, result)` for all lanes, in the order of memory.
  template <typename Job>
  void run(Job job) const {
    const Lanes* channel_terms = terms.first;
    const Index groups = raw.groups;
    for (Index y = 0; y < raw.height; ++y) {
      const Lanes* a = raw.at(y);
      const Lanes* b = slope.at(y);
      Lanes* to = result.at(y);
      for (Index left = raw.width; left > 0; --left) {
        for (Index group = 0; group < groups; ++group)
          job(*a++, *b++, Pair{channel_terms[group], channel_terms[groups + group]}, *to++);
      }
    }
  }

  /// The same with each channel's two sums as a last argument. They stay in registers for a few pixels.
  template <Index Pixels = 4, typename Job>
  void sum_into(Lanes* all_sums, Job job, Index pixel = 0) const {
    const Pass own = *this;  // Or each store would make the compiler read the members again.
    const Index groups = raw.groups;
    for (; pixel + Pixels <= own.raw.height * own.raw.width; pixel += Pixels) {
      for (Index group = 0; group < groups; ++group) {
        const Pair channel_terms{own.terms.first[group], own.terms.first[groups + group]};
        Pair sums{};
#pragma GCC unroll 4
        for (Index i = 0; i < Pixels; ++i) {
          const Index at = (pixel + i) * groups + group;
          job(own.raw.first[at], own.slope.first[at], channel_terms, own.result.first[at], sums);
        }
        all_sums[group] += sums[0];
        all_sums[groups + group] += sums[1];
      }
    }
    if constexpr (Pixels > 1) sum_into<1>(all_sums, job, pixel);
  }
};

/// Gives `job` the activation as a constant.
template <typename Job>
void with_constant(Activation activation, Job job) {
  using enum Activation;
  if (activation == kNone) job(std::integral_constant<Activation, kNone>());
  if (activation == kRelu) job(std::integral_constant<Activation, kRelu>());
  if (activation == kHardSwish) job(std::integral_constant<Activation, kHardSwish>());
}

}  // namespace

void Finish::forward(const Patch& raw, const Patch& finished) const {
  with_constant(activation, [&](auto kind) {
    Pass{raw, raw, finished, scale_and_shift}.run([=](const Lanes& x, const Lanes&, const Pair& terms, Lanes& result) {
      Lanes value = x * terms[0] + terms[1];
      if (kind == Activation::kRelu) value = value > 0 ? value : 0;
      if (kind == Activation::kHardSwish) {
        Lanes gate = value * (1.F / 6) + 0.5F;
        gate = gate > 0 ? gate : 0;
        value *= gate < 1 ? gate : 1;
      }
      result = value;
    });
  });
}

void Finish::backward(const Patch& raw, const Patch& finished_slope, const Patch& raw_slope,
                      const Patch& own_slopes) const {
  with_constant(activation, [&](auto kind) {
    const auto job = [=](const Lanes& x, const Lanes& later_slope, const Pair& terms, Lanes& result, Pair& sums) {
      const Lanes value = x * terms[0] + terms[1];
      Lanes slope = later_slope;
      if (kind == Activation::kRelu) slope = value > 0 ? slope : 0;
      if (kind == Activation::kHardSwish) {
        const Lanes gain = value < 3 ? value * (1.F / 3) + 0.5F : 1;
        slope = value > -3 ? slope * gain : 0;
      }
      sums[0] += slope * x;
      sums[1] += slope;
      result = slope * terms[0];
    };
    Pass{raw, finished_slope, raw_slope, scale_and_shift}.sum_into(own_slopes.first, job);
  });
}

void add_sums(const Patch& raw, const Patch& sums) {
  Pass{raw, raw, raw, sums}.sum_into(sums.first, [](const Lanes& x, const Lanes&, const Pair&, Lanes&, Pair& own) {
    own[0] += x;
    own[1] += x * x;
  });
}

void total_slope(const Patch& raw, const Patch& direct_slope, const Patch& sums_slope, const Patch& total) {
  Pass{raw, direct_slope, total, sums_slope}.run([](const Lanes& x, const Lanes& direct, const Pair& terms,
                                                    Lanes& result) { result = direct + terms[0] + 2 * terms[1] * x; });
}

}  // namespace gazemap
