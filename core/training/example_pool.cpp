#include "core/training/example_pool.h"

#include <numeric>
#include <utility>

#include "core/base/error.h"
#include "core/nets/architectures.h"

namespace gazemap {

ExamplePool::ExamplePool(const Graph& graph, const Recipe& recipe, std::int64_t most_bytes, std::FILE* stream)
    : lengths_{is_landmark_network(graph) ? landmark_output::kCount : 4}, most_bytes_(most_bytes), stream_(stream) {
  for (int i = 0; i < std::ssize(graph.inputs()); ++i) {
    Shape& shape = shapes_.emplace_back(graph.shape(i));
    if (recipe.rows > 0) shape.height = recipe.rows;
    lengths_.push_back(shape.count());
  }
  arrivals_ = at::empty({recipe.batch, std::reduce(lengths_.begin(), lengths_.end())}, at::kHalf);
  if (std::cmp_less(most_bytes, arrivals_.nbytes())) throw Error("the pool is smaller than one batch");
}

at::Tensor ExamplePool::read(int least) {
  const auto length = static_cast<std::uint32_t>(arrivals_.size(1));
  int rows = 0;
  for (; rows < arrivals_.size(0) && (rows < least || !wanted_); ++rows) {
    std::uint32_t count = 0;
    const bool counted = std::fread(&count, sizeof count, 1, stream_) == 1;
    if (counted && count != length) throw Error("the examples are for another recipe");
    if (!counted || std::fread(arrivals_[rows].data_ptr(), sizeof(at::Half), length, stream_) != length)
      throw Error("the examples ended early");
  }
  return arrivals_.slice(0, 0, rows);
}

Batch ExamplePool::take(int /*epoch*/, std::int64_t /*first*/, int count, at::Device device) {
  if (!pool_.defined()) {
    if (device.is_cuda()) arrivals_ = arrivals_.pin_memory();
    pool_ = at::empty({most_bytes_ / arrivals_.element_size() / arrivals_.size(1), arrivals_.size(1)},
                      arrivals_.options().device(device));
  }
  wanted_ = true;
  const at::Tensor fresh = (reading_.valid() ? reading_.get() : read(count)).to(device);
  const at::TensorOptions indices = pool_.options().dtype(at::kLong);
  pool_.index_copy_(0, at::arange(received_, received_ + fresh.size(0), indices) % pool_.size(0), fresh);
  received_ += fresh.size(0);
  wanted_ = false;
  reading_ = std::async(std::launch::async, &ExamplePool::read, this, (count + kMostUses - 1) / kMostUses);

  const at::Tensor drawn = at::randint(std::min(received_, pool_.size(0)), {count}, indices);
  const auto parts = pool_.index_select(0, drawn).split_with_sizes(lengths_, 1);
  Batch batch{.truth = parts[0].to(at::kFloat)};
  for (size_t i = 0; i < shapes_.size(); ++i) {
    batch.inputs.push_back(
        parts[i + 1].to(at::kFloat).view({-1, shapes_[i].channels, shapes_[i].height, shapes_[i].width}));
  }
  return batch;
}

}  // namespace gazemap
