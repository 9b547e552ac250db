#pragma once

#include <ATen/core/Tensor.h>

#include "core/nets/graph.h"

namespace gazemap {

// Training on a CPU mostly waits for memory. So a convolution hands on its raw output, and the next one applies the
// batch norm and the activation to each patch as it reads it.

/// Stands for activation(raw * scale + shift).
struct Deferred {
  at::Tensor raw;
  at::Tensor scale_and_shift;  ///< As two rows. Undefined if `raw` is finished already.
  Activation activation = Activation::kNone;

  at::Tensor finished() const;
};

/// Whether fused_conv() takes this layer, and Deferred its activation.
bool can_fuse(const Layer& layer, int input_channels);

/// A pointwise or depthwise convolution in single precision, without a bias. The second tensor has a row of each
/// channel's sum, and one of its sum of squares.
std::pair<at::Tensor, at::Tensor> fused_conv(const Deferred& input, const at::Tensor& weight, int stride);

}  // namespace gazemap
