#pragma once

#include <ATen/core/Tensor.h>

namespace gazemap {

/// at::conv2d with a group per channel and padding that keeps the size. On a CPU the gradients are our own:
/// LibTorch's take a slow path for strides and for kernels past 3x3.
at::Tensor depthwise_conv(const at::Tensor& input, const at::Tensor& weight, const at::Tensor& bias, int stride);

}  // namespace gazemap
