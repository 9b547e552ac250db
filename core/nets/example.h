#pragma once

#include <cstdint>
#include <vector>

namespace gazemap {

/// One sample as a network sees it, with the answer.
struct Example {
  std::vector<std::vector<float>> inputs;
  /// For a gaze network, the slopes of gaze and head. For the landmark network, its output with 0 or 1 as the logit.
  std::vector<float> truth;
};

/// All that training knows of its data.
class ExampleSource {
 public:
  virtual ~ExampleSource() = default;

  /// The examples in one epoch.
  virtual std::int64_t size() const = 0;
  /// Whether any comes from a camera, not from the renderer.
  virtual bool has_real_faces() const = 0;
  virtual std::vector<Example> take(int epoch, std::int64_t first, int count) = 0;
};

}  // namespace gazemap
