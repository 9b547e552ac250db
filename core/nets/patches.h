#pragma once

#include <ATen/ATen.h>
#include <ATen/Parallel.h>

#include "core/kernels/lanes.h"

namespace gazemap {

/// All of a contiguous tensor [row, column, channel] or [row, channel].
inline Patch patch_of(const at::Tensor& tensor) {
  return {static_cast<Lanes*>(tensor.data_ptr()), tensor.size(0), tensor.dim() == 3 ? tensor.size(1) : 1,
          tensor.size(-1) / kLanes};
}

/// A contiguous tensor [image, row, column, channel], in patches that stay in the cache.
class Patches {
 public:
  enum class Cut : std::uint8_t { kImages, kRunsOfPixels };

  Patches(const at::Tensor& tensor, Cut cut)
      : full_(patch_of(tensor[0])), pixels_(tensor.size(0) * tensor.size(1) * tensor.size(2)) {
    if (cut == Cut::kRunsOfPixels) full_ = {full_.first, 1, 64, full_.groups};
  }

  std::int64_t count() const { return (pixels_ - 1) / (full_.height * full_.width) + 1; }
  Patch operator[](std::int64_t i) const {
    const std::int64_t width = std::min(full_.width, pixels_ - i * full_.height * full_.width);
    return {full_.at(i * full_.height), full_.height, width, full_.groups};
  }

  /// Holds a copy of any one patch, with a margin.
  class Room {
   public:
    Room(const Patches& patches, std::int64_t margin)
        : memory_(at::zeros({patches.full_.height, patches.full_.width + 2 * margin, patches.full_.groups * kLanes})),
          first_(patch_of(memory_).first),
          margin_(margin) {}

    Patch like(const Patch& patch) const { return {first_, patch.height, patch.width, patch.groups, margin_}; }

   private:
    at::Tensor memory_;
    Lanes* first_;
    std::int64_t margin_;
  };

  /// Calls `job(begin, end, sums)` on each thread, with a range of patches and zeros of these sizes. Returns the
  /// totals.
  template <typename Job>
  std::vector<at::Tensor> share_out(const std::vector<at::IntArrayRef>& sizes, Job job) const {
    const std::int64_t threads = std::min<std::int64_t>(at::get_num_threads(), count());
    std::vector<std::vector<at::Tensor>> sums(threads);
    at::parallel_for(0, threads, 1, [&](std::int64_t begin, std::int64_t end) {
      for (std::int64_t thread = begin; thread < end; ++thread) {
        for (const at::IntArrayRef& size : sizes) sums[thread].push_back(at::zeros(size));
        job(count() * thread / threads, count() * (thread + 1) / threads, sums[thread]);
      }
    });
    for (std::int64_t thread = 1; thread < threads; ++thread) at::_foreach_add_(sums[0], sums[thread]);
    return sums[0];
  }

 private:
  Patch full_;  ///< The first. Only the last can be shorter.
  std::int64_t pixels_;
};

}  // namespace gazemap
