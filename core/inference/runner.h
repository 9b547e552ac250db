#pragma once

#include <memory>

#include "core/geometry/crop.h"
#include "core/nets/device.h"
#include "core/nets/model.h"

namespace gazemap {

/// Runs one output of a model. Not for two threads at once.
class Runner {
 public:
  virtual ~Runner() = default;

  /// One row for the face and, if asked, a second for its mirror image.
  cv::Mat1f run(const FaceImage& face, bool with_mirror_image);

  /// Seconds for a face and its mirror image: the quickest of a few runs on blank input.
  double time_s(int runs);
  /// Where it runs: kCpu or kCuda.
  virtual Device device() const = 0;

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

/// kAuto takes a GPU only if there is one and it proves faster: small networks finish before it has been fed.
std::unique_ptr<Runner> make_runner(const Model& model, const std::string& output, Device device, int threads);

}  // namespace gazemap
