#pragma once

#include "core/base/document.h"
#include "core/nets/litegaze.h"
#include "core/nets/torch_net.h"

namespace gazemap {

/// The weights that all of LiteGaze's sub-networks share.
class Supernet {
 public:
  static constexpr DocumentFormat kFormat{.name = "supernet", .version = 1};

  /// Only the smallest network starts with random weights. The rest starts without effect, so whatever that one has
  /// learnt, every larger one knows too.
  Supernet(bool bfloat16, at::Device device);
  Supernet(const Json& document, bool bfloat16, at::Device device);
  static Supernet load(const Path& file, bool bfloat16, at::Device device);
  Json document() const;

  /// A network whose weights are views of these, with batch statistics of its own that are yet to be measured.
  TorchNet part(const SubnetChoice& choice) const;
  /// The same with its batch statistics measured on a batch of pictures.
  TorchNet part(const SubnetChoice& choice, const at::Tensor& pictures) const;
  /// And that on its own.
  Model extract(const SubnetChoice& choice, const at::Tensor& pictures) const;

  /// Puts each block's channels in falling order of L1 norm, so that narrower networks get the important ones.
  /// The largest network's answers do not change.
  void rank_channels();

  const TorchNet& whole() const { return whole_; }

  double pitch_offset = 0;  ///< As in Model.

 private:
  TorchNet whole_;
  bool bfloat16_;
};

}  // namespace gazemap
