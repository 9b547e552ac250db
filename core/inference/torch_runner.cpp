#include "core/inference/runner.h"
#include "core/nets/torch_net.h"

namespace gazemap {
namespace {

class TorchRunner : public Runner {
 public:
  TorchRunner(const Model& model, std::string output, at::Device device)
      : Runner(model.graph), net_(model, {}, device), output_(std::move(output)), device_(device) {}

  Device device() const override { return device_.is_cuda() ? Device::kCuda : Device::kCpu; }

 private:
  cv::Mat1f forward(std::vector<std::vector<float>>& inputs, int faces) override {
    const at::NoGradGuard no_gradients;
    std::vector<at::Tensor> tensors;
    for (size_t i = 0; i < inputs.size(); ++i) {
      tensors.push_back(at::from_blob(inputs[i].data(), input_dims(i, faces)).to(device_));
    }
    return cv::Mat1f(to_vector(net_.forward(tensors, TorchNet::Mode::kInfer).at(output_)), true).reshape(1, faces);
  }

  TorchNet net_;
  std::string output_;
  at::Device device_;
};

}  // namespace

std::unique_ptr<Runner> make_torch_runner(const Model& model, const std::string& output, Device device) {
  return std::make_unique<TorchRunner>(model, output, torch_device(device));
}

}  // namespace gazemap
