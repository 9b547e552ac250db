#include "core/nets/depthwise.h"

#include <ATen/ATen.h>
#include <ATen/Parallel.h>
#include <torch/csrc/autograd/custom_function.h>

namespace gazemap {
namespace {

using Index = std::int64_t;
constexpr Index kLanes = 16;
using Lanes = std::array<float, kLanes>;  ///< Neighbouring channels of one pixel.

/// One image's channels from `first`, with `pad` columns left as they are at either side.
template <typename Value>
void gather(const at::TensorAccessor<Value, 3>& image, Index first, Index pad, std::vector<Lanes>& plane) {
  const Index count = std::min(kLanes, image.size(2) - first);
  for (Index y = 0; y < image.size(0); ++y) {
    const Value* from = &image[y][0][first];
    Lanes* to = &plane[y * (image.size(1) + 2 * pad) + pad];
    for (Index x = 0; x < image.size(1); ++x, from += image.size(2), ++to) {
      if (count == kLanes) {
        std::copy_n(from, kLanes, to->begin());  // A known count becomes one instruction.
      } else {
        std::copy_n(from, count, to->begin());
      }
    }
  }
}

/// Adds one output row's share to one row of the kernel.
template <Index Kernel>
void correlate(const Lanes* input, const Lanes* slope, Index width, Index stride, std::array<Lanes, Kernel>& total) {
  std::array<Lanes, Kernel> sums = total;
  for (Index x = 0; x < width; ++x) {
#pragma GCC unroll 7
    for (Index tap = 0; tap < Kernel; ++tap) {
#pragma omp simd
      for (Index lane = 0; lane < kLanes; ++lane) sums[tap][lane] += slope[x][lane] * input[x * stride + tap][lane];
    }
  }
  total = sums;
}

/// The tensors are [image, row, column, channel].
template <typename Value, Index Kernel>
at::Tensor weight_gradient(const at::Tensor& input, const at::Tensor& slope, Index stride) {
  constexpr Index kPad = Kernel / 2;
  const Index height = input.size(1);
  const Index padded_width = input.size(2) + 2 * kPad;
  const Index groups = (input.size(3) + kLanes - 1) / kLanes;
  const auto inputs = input.accessor<Value, 4>();
  const auto slopes = slope.accessor<Value, 4>();
  std::vector<std::array<std::array<Lanes, Kernel>, Kernel>> sums(groups);
  at::parallel_for(0, groups, 1, [&](Index begin, Index end) {
    std::vector<Lanes> input_plane(height * padded_width);
    std::vector<Lanes> slope_plane(slopes.size(1) * slopes.size(2));
    for (Index image = 0; image < inputs.size(0); ++image) {
      for (Index group = begin; group < end; ++group) {
        gather(inputs[image], group * kLanes, kPad, input_plane);
        gather(slopes[image], group * kLanes, 0, slope_plane);
        for (Index y = 0; y < slopes.size(1); ++y) {
          const Index top = y * stride - kPad;
          for (Index row = std::max<Index>(0, top); row < std::min(height, top + Kernel); ++row) {
            correlate<Kernel>(&input_plane[row * padded_width], &slope_plane[y * slopes.size(2)], slopes.size(2),
                              stride, sums[group][row - top]);
          }
        }
      }
    }
  });
  const at::Tensor by_group = at::from_blob(sums.data(), {groups, Kernel, Kernel, kLanes}).permute({0, 3, 1, 2});
  return by_group.reshape({-1, 1, Kernel, Kernel}).slice(0, 0, input.size(3)).to(input.scalar_type(), false, true);
}

template <typename Value>
at::Tensor weight_gradient(const at::Tensor& input, const at::Tensor& slope, Index stride, Index kernel) {
  if (kernel == 3) return weight_gradient<Value, 3>(input, slope, stride);
  return kernel == 5 ? weight_gradient<Value, 5>(input, slope, stride)
                     : weight_gradient<Value, 7>(input, slope, stride);
}

at::Tensor library_conv(const at::Tensor& input, const at::Tensor& weight, const at::Tensor& bias, Index stride) {
  return at::conv2d(input, weight, bias, stride, weight.size(2) / 2, 1, weight.size(0));
}

/// The flipped kernel over the slopes, with zeros between them where the convolution took strides.
at::Tensor input_gradient(const at::Tensor& input, const at::Tensor& weight, const at::Tensor& slope, Index stride) {
  const at::Tensor spread = stride == 1 ? slope : at::zeros_like(input);
  if (stride > 1) spread.slice(2, 0, {}, stride).slice(3, 0, {}, stride).copy_(slope);
  return library_conv(spread, weight.flip({2, 3}), {}, 1);
}

struct DepthwiseConv : torch::autograd::Function<DepthwiseConv> {
  using Context = torch::autograd::AutogradContext;

  static at::Tensor forward(Context* context, const at::Tensor& input, const at::Tensor& weight, Index stride) {
    context->save_for_backward({input, weight});
    context->saved_data["stride"] = stride;
    return library_conv(input, weight, {}, stride);
  }

  static std::vector<at::Tensor> backward(Context* context, const std::vector<at::Tensor>& slopes) {
    const auto saved = context->get_saved_variables();
    const Index stride = context->saved_data["stride"].toInt();
    const Index kernel = saved[1].size(2);
    const at::Tensor slope = slopes[0].contiguous(at::MemoryFormat::ChannelsLast);
    const auto by_pixel = [](const at::Tensor& tensor) { return tensor.permute({0, 2, 3, 1}).contiguous(); };
    return {input_gradient(saved[0], saved[1], slope, stride),
            slope.scalar_type() == at::kFloat
                ? weight_gradient<float>(by_pixel(saved[0]), by_pixel(slope), stride, kernel)
                : weight_gradient<at::BFloat16>(by_pixel(saved[0]), by_pixel(slope), stride, kernel),
            {}};
  }
};

}  // namespace

at::Tensor depthwise_conv(const at::Tensor& input, const at::Tensor& weight, const at::Tensor& bias, int stride) {
  if (!input.is_cpu() || !at::GradMode::is_enabled() || weight.size(2) < 3 || weight.size(2) > 7) {
    return library_conv(input, weight, bias, stride);
  }
  const at::Tensor output = DepthwiseConv::apply(input, weight, stride);
  return bias.defined() ? output + bias.view({-1, 1, 1}) : output;
}

}  // namespace gazemap
