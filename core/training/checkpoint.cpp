#include "core/training/checkpoint.h"

#include "core/base/error.h"

namespace gazemap {
namespace {

constexpr DocumentFormat kFormat{.name = "checkpoint", .version = 1};

}  // namespace

void Checkpoint::save(int step) const {
  std::vector<Bytes> stored;
  for (const at::Tensor& tensor : tensors) {
    const at::Tensor flat = tensor.detach().cpu().contiguous();
    const auto* start = static_cast<const std::uint8_t*>(flat.data_ptr());
    stored.emplace_back(start, start + flat.nbytes());
  }
  write_document(file, kFormat,
                 {{"job", {{"recipe", recipe.as_json()}, {"samples", samples}}}, {"step", step}, {"tensors", stored}});
}

int Checkpoint::load() const {
  int step = 0;
  if (!std::filesystem::exists(file)) return step;
  read_document(file, kFormat, [&](const Json& json) {
    const Json& job = json.at("job");
    if (Recipe::parse(job.at("recipe")).as_json() != recipe.as_json() || job.at("samples") != samples) {
      throw Error("is from another recipe or other data; delete it, or choose another output");
    }
    const at::NoGradGuard no_gradients;
    for (size_t i = 0; i < tensors.size(); ++i) {
      Bytes bytes = json.at("tensors").at(i);
      if (bytes.size() != tensors[i].nbytes()) throw Error("the checkpoint does not fit the network");
      tensors[i].copy_(at::from_blob(bytes.data(), tensors[i].sizes()));
    }
    step = json.at("step").get<int>();
    if (step < 0) throw Error("the checkpoint is damaged");
  });
  return step;
}

}  // namespace gazemap
