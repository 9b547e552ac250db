#pragma once

#include <atomic>
#include <cstdio>
#include <future>

#include "core/nets/recipe.h"
#include "core/training/batch.h"

namespace gazemap {

/// Batches drawn at random from the newest examples of an endless stream. They are kept on the device that trains, so
/// a GPU can take them several times faster than they arrive.
///
/// In the stream, each example is a 32-bit count and that many half-precision numbers: the truth, then the inputs.
class ExamplePool : public BatchSource {
 public:
  /// On average, at most. Past that, a batch waits for the stream.
  static constexpr int kMostUses = 8;

  ExamplePool(const Graph& graph, const Recipe& recipe, std::int64_t most_bytes, std::FILE* stream);

  /// The stream has no end, so an epoch is a round number.
  std::int64_t size() const override { return 210'000; }
  bool has_real_faces() const override { return false; }
  Batch take(int epoch, std::int64_t first, int count, at::Device device) override;

  std::int64_t received() const { return received_; }

 private:
  /// Reads `least` examples, and more until they are wanted or make a batch.
  at::Tensor read(int least);

  std::vector<Shape> shapes_;
  std::vector<std::int64_t> lengths_;  ///< Of an example's parts.
  std::int64_t most_bytes_, received_ = 0;
  std::FILE* stream_;
  at::Tensor arrivals_, pool_;  ///< A row per example.
  std::atomic<bool> wanted_ = false;
  std::future<at::Tensor> reading_;  ///< Last, so that its thread ends before the rest does.
};

}  // namespace gazemap
