#include "core/inference/runner.h"

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

#include <chrono>

#include "core/examples/input.h"
#include "core/inference/onnx_export.h"

namespace gazemap {
namespace {

Ort::Session open_session(const Model& model, int threads) {
  static const Ort::Env environment = [] {
    Ort::Env created(ORT_LOGGING_LEVEL_FATAL);
    created.DisableTelemetryEvents();
    return created;
  }();
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(threads);
  options.AddConfigEntry("session.intra_op.allow_spinning", "0");  // It would burn a core between frames.
  options.AddConfigEntry("session.set_denormal_as_zero", "1");
  const std::string bytes = to_onnx(model, true);
  return {environment, bytes.data(), bytes.size(), options};
}

class OnnxRunner : public Runner {
 public:
  OnnxRunner(const Model& model, std::string output, int threads)
      : Runner(model.graph),
        session_(open_session(model, threads)),
        inputs_(session_.GetInputNames()),
        output_(std::move(output)) {}

  Device device() const override { return Device::kCpu; }

 private:
  cv::Mat1f forward(std::vector<std::vector<float>>& inputs, int faces) override {
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
    std::vector<Ort::Value> tensors;
    std::vector<const char*> names;
    for (size_t i = 0; i < inputs.size(); ++i) {
      const auto dims = input_dims(i, faces);
      tensors.push_back(Ort::Value::CreateTensor(memory, inputs[i].data(), inputs[i].size(), dims.data(), dims.size()));
      names.push_back(inputs_[i].c_str());
    }
    const char* output = output_.c_str();
    auto results = session_.Run(Ort::RunOptions(), names.data(), tensors.data(), tensors.size(), &output, 1);
    const auto count = static_cast<int>(results[0].GetTensorTypeAndShapeInfo().GetElementCount());
    return cv::Mat1f(faces, count / faces, results[0].GetTensorMutableData<float>()).clone();
  }

  Ort::Session session_;
  std::vector<std::string> inputs_;
  std::string output_;
};

}  // namespace

cv::Mat1f Runner::run(const FaceImage& face, bool with_mirror_image) {
  std::vector<std::vector<float>> inputs(graph_.inputs().size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    append_input(graph_.inputs()[i], face, false, inputs[i]);
    if (with_mirror_image) append_input(graph_.inputs()[i], face, true, inputs[i]);
  }
  return forward(inputs, with_mirror_image ? 2 : 1);
}

double Runner::time_s(int runs) {
  std::vector<std::vector<float>> inputs;
  for (int i = 0; i < std::ssize(graph_.inputs()); ++i) inputs.emplace_back(2 * graph_.shape(i).count());
  forward(inputs, 2);  // The first run allocates.
  std::chrono::duration<double> quickest = std::chrono::hours(1);
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    forward(inputs, 2);
    quickest = std::min<decltype(quickest)>(quickest, std::chrono::steady_clock::now() - start);
  }
  return quickest.count();
}

std::array<std::int64_t, 4> Runner::input_dims(size_t input, int faces) const {
  const Shape& shape = graph_.shape(static_cast<int>(input));
  return {std::int64_t{faces} * shape.views, shape.channels, shape.height, shape.width};
}

std::unique_ptr<Runner> make_onnx_runner(const Model& model, const std::string& output, int threads) {
  return std::make_unique<OnnxRunner>(model, output, threads);
}

std::unique_ptr<Runner> make_runner(const Model& model, const std::string& output, Device device, int threads) {
  constexpr int kTrials = 5;
  if (device == Device::kCuda) return make_torch_runner(model, output, device);
  auto on_cpu = make_onnx_runner(model, output, threads);
  if (available(device) == Device::kCpu) return on_cpu;
  auto on_gpu = make_torch_runner(model, output, device);
  return on_gpu->time_s(kTrials) < on_cpu->time_s(kTrials) ? std::move(on_gpu) : std::move(on_cpu);
}

}  // namespace gazemap
