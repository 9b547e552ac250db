#include "core/nets/fused_conv.h"

#include <ATen/Version.h>
#include <torch/csrc/autograd/custom_function.h>

#include "core/kernels/channel_passes.h"
#include "core/kernels/depthwise.h"
#include "core/kernels/pointwise.h"
#include "core/nets/patches.h"

namespace gazemap {
namespace {

using Index = std::int64_t;
using Context = torch::autograd::AutogradContext;
using Tensors = std::vector<at::Tensor>;

/// Images are [image, row, column, channel] here. The weight is [row, column, channel] if it is depthwise, and
/// [input, output] if not.
struct Convolution {
  at::Tensor raw, scale_and_shift, weight;
  Activation activation;
  Index stride;
  bool reads_raw;  ///< Its input is finished already, and needs no margin.

  bool depthwise() const { return weight.dim() == 3; }
  Index margin() const { return depthwise() ? weight.size(0) / 2 : 0; }
  Patches patches(const at::Tensor& tensor) const {
    return {tensor, depthwise() ? Patches::Cut::kImages : Patches::Cut::kRunsOfPixels};
  }

  Tensors forward() const {
    constexpr Index kPartialSums = 64;  // A single one would lose its last digits.
    const at::Tensor output =
        at::empty({raw.size(0), (raw.size(1) - 1) / stride + 1, (raw.size(2) - 1) / stride + 1, weight.size(-1)});
    const Patches inputs = patches(raw);
    const Patches outputs = patches(output);
    const Finish finish{patch_of(scale_and_shift), activation};
    const Patch kernel = patch_of(weight);
    const auto job = [&](Index begin, Index end, const Tensors& own) {
      const Patches::Room room(inputs, margin());
      const Patches sums(own[0], Patches::Cut::kImages);
      for (Index i = begin; i < end; ++i) {
        const Patch input = reads_raw ? inputs[i] : room.like(inputs[i]);
        if (!reads_raw) finish.forward(inputs[i], input);
        if (depthwise()) {
          Depthwise{kernel, stride}.forward(input, outputs[i]);
        } else {
          multiply(input, kernel, outputs[i]);
        }
        add_sums(outputs[i], sums[i % kPartialSums]);
      }
    };
    return {output, inputs.share_out({{kPartialSums, 2, 1, output.size(3)}}, job)[0].sum(0).squeeze(1)};
  }

  /// The slopes of `raw`, `scale_and_shift` and `weight`.
  Tensors backward(const at::Tensor& output, const at::Tensor& output_slope, const at::Tensor& sums_slope) const {
    const at::Tensor raw_slope = at::empty(raw.sizes());
    const Patches inputs = patches(raw);
    const Patches input_slopes = patches(raw_slope);
    const Patches outputs = patches(output);
    const Patches output_slopes = patches(output_slope);
    const Finish finish{patch_of(scale_and_shift), activation};
    const at::Tensor backwards = depthwise() ? weight : weight.t().contiguous();
    const Patch kernel = patch_of(backwards);
    const Patch of_sums = patch_of(sums_slope);
    const auto job = [&](Index begin, Index end, const Tensors& own) {
      const Patches::Room input_room(inputs, margin());
      const Patches::Room slope_room(outputs, margin());
      const Patch of_terms = patch_of(own[0]);
      const Patch of_kernel = patch_of(own[1]);
      for (Index i = begin; i < end; ++i) {
        const Patch input = reads_raw ? inputs[i] : input_room.like(inputs[i]);
        if (!reads_raw) finish.forward(inputs[i], input);
        const Patch total = slope_room.like(outputs[i]);
        total_slope(outputs[i], output_slopes[i], of_sums, total);
        if (depthwise()) {
          Depthwise{kernel, stride}.add_to_kernel(input, total, of_kernel);
          Depthwise{kernel, stride}.to_input(total, input_slopes[i]);
        } else {
          add_outer_products(input, total, of_kernel);
          multiply(total, kernel, input_slopes[i]);
        }
        if (!reads_raw) finish.backward(inputs[i], input_slopes[i], input_slopes[i], of_terms);
      }
    };
    const Tensors sums = inputs.share_out({scale_and_shift.sizes(), weight.sizes()}, job);
    return {raw_slope, sums[0], sums[1]};
  }
};

Activation activation_in(Context* context) {
  return static_cast<Activation>(context->saved_data["activation"].toInt());
}

struct FusedConv : torch::autograd::Function<FusedConv> {
  static Tensors forward(Context* context, const at::Tensor& raw, const at::Tensor& scale_and_shift,
                         const at::Tensor& weight, Activation activation, Index stride, bool reads_raw) {
    Tensors outputs = Convolution{raw, scale_and_shift, weight, activation, stride, reads_raw}.forward();
    context->save_for_backward({raw, scale_and_shift, weight, outputs[0]});
    context->saved_data = {{"activation", static_cast<int>(activation)}, {"stride", stride}, {"reads_raw", reads_raw}};
    return outputs;
  }

  static Tensors backward(Context* context, const Tensors& slopes) {
    const Tensors saved = context->get_saved_variables();
    const Index stride = context->saved_data["stride"].toInt();
    const bool reads_raw = context->saved_data["reads_raw"].toBool();
    const Tensors own = Convolution{saved[0], saved[1], saved[2], activation_in(context), stride, reads_raw}.backward(
        saved[3], slopes[0].contiguous(), slopes[1].contiguous());
    return {own[0], own[1], own[2], {}, {}, {}};
  }
};

struct Finished : torch::autograd::Function<Finished> {
  static at::Tensor forward(Context* context, const at::Tensor& raw, const at::Tensor& scale_and_shift,
                            Activation activation) {
    context->save_for_backward({raw, scale_and_shift});
    context->saved_data["activation"] = static_cast<int>(activation);
    const at::Tensor output = at::empty(raw.sizes());
    const Finish finish{patch_of(scale_and_shift), activation};
    const Patches from(raw, Patches::Cut::kImages);
    const Patches to(output, Patches::Cut::kImages);
    at::parallel_for(0, from.count(), 1, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) finish.forward(from[i], to[i]);
    });
    return output;
  }

  static Tensors backward(Context* context, const Tensors& slopes) {
    const Tensors saved = context->get_saved_variables();
    const Finish finish{patch_of(saved[1]), activation_in(context)};
    const at::Tensor slope = slopes[0].contiguous();
    const at::Tensor raw_slope = at::empty(slope.sizes());
    const Patches raw(saved[0], Patches::Cut::kImages);
    const Patches from(slope, Patches::Cut::kImages);
    const Patches to(raw_slope, Patches::Cut::kImages);
    const Tensors sums = raw.share_out({saved[1].sizes()}, [&](Index begin, Index end, const Tensors& own) {
      for (Index i = begin; i < end; ++i) finish.backward(raw[i], from[i], to[i], patch_of(own[0]));
    });
    return {raw_slope, sums[0], {}};
  }
};

at::Tensor channels_to_back(const at::Tensor& tensor) {
  return tensor.to(at::kFloat).permute({0, 2, 3, 1}).contiguous();
}
at::Tensor channels_to_front(const at::Tensor& tensor) { return tensor.permute({0, 3, 1, 2}); }

}  // namespace

at::Tensor Deferred::finished() const {
  if (!scale_and_shift.defined()) return raw;
  return channels_to_front(Finished::apply(channels_to_back(raw), scale_and_shift, activation));
}

bool can_fuse(const Layer& layer, int input_channels) {
  static const bool has_avx2 = at::get_cpu_capability().starts_with("AVX");
  const bool pointwise = layer.op == Op::kConv && layer.kernel == 1 && layer.stride == 1;
  const bool depthwise = layer.op == Op::kDepthwise && layer.kernel >= 3 && layer.kernel <= 7 && layer.stride <= 2;
  return has_avx2 && (pointwise || depthwise) && layer.activation != Activation::kHardSigmoid &&
         input_channels % kLanes == 0 && layer.channels % kLanes == 0;
}

std::pair<at::Tensor, at::Tensor> fused_conv(const Deferred& input, const at::Tensor& weight, int stride) {
  const bool finished = !input.scale_and_shift.defined();
  const bool pointwise = weight.size(2) == 1;
  const at::Tensor terms = finished ? at::eye(2, 1).repeat({1, input.raw.size(1)}) : input.scale_and_shift;
  const at::Tensor taps = pointwise ? weight.flatten(1).t() : weight.squeeze(1).permute({1, 2, 0});
  const Tensors outputs = FusedConv::apply(channels_to_back(input.raw), terms, taps.contiguous(), input.activation,
                                           stride, finished && pointwise);
  return {channels_to_front(outputs[0]), outputs[1]};
}

}  // namespace gazemap
