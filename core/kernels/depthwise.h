#pragma once

#include "core/kernels/lanes.h"

namespace gazemap {

/// A depthwise convolution of one image, and its gradients. LibTorch's are several times slower on a CPU.
/// What they read needs a margin of half the kernel.
struct Depthwise {
  Patch kernel;  ///< Of 3, 5 or 7 pixels a side.
  std::int64_t stride;

  void forward(const Patch& input, const Patch& output) const;
  void to_input(const Patch& output_slope, const Patch& input_slope) const;
  void add_to_kernel(const Patch& input, const Patch& output_slope, const Patch& kernel_slope) const;
};

}  // namespace gazemap
