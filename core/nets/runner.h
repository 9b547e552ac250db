#pragma once

#include <memory>

#include "core/nets/model.h"

namespace gazemap {

enum class Device : std::uint8_t { kAuto, kCpu, kCuda };

/// Runs one output of a model. Not for two threads at once.
class Runner {
 public:
  virtual ~Runner() = default;

  /// One row for the face and, if asked, a second for its mirror image.
  cv::Mat1f run(const FaceImage& face, bool with_mirror_image);

 protected:
  explicit Runner(Graph graph) : graph_(std::move(graph)) {}
  /// The dimensions of one of the graph's inputs.
  std::array<std::int64_t, 4> input_dims(size_t input, int faces) const;

 private:
  virtual cv::Mat1f forward(std::vector<std::vector<float>>& inputs, int faces) = 0;

  Graph graph_;
};

/// ONNX Runtime, which is several times faster than LibTorch on one face.
std::unique_ptr<Runner> make_onnx_runner(const Model& model, const std::string& output, int threads);
std::unique_ptr<Runner> make_torch_runner(const Model& model, const std::string& output, Device device);

/// For one face at a time, kAuto means the CPU: these networks finish before a GPU would have been fed.
std::unique_ptr<Runner> make_runner(const Model& model, const std::string& output, Device device, int threads);

}  // namespace gazemap
