#pragma once

#include "core/kernels/activation.h"
#include "core/kernels/lanes.h"

namespace gazemap {

// The elementwise work around a convolution. Each channel has two numbers, in the rows of a Patch one pixel wide.
// What is summed over has no margin.

/// activation(raw * scale + shift), and its gradients.
struct Finish {
  Patch scale_and_shift;
  Activation activation;  ///< None, ReLU or hard swish.

  void forward(const Patch& raw, const Patch& finished) const;
  /// The two slopes may be the same patch.
  void backward(const Patch& raw, const Patch& finished_slope, const Patch& raw_slope, const Patch& own_slopes) const;
};

/// Of the values and of their squares: all that batch norm needs.
void add_sums(const Patch& raw, const Patch& sums);

/// The slope of raw values: their own, plus what reaches them through those sums.
void total_slope(const Patch& raw, const Patch& direct_slope, const Patch& sums_slope, const Patch& total);

}  // namespace gazemap
