#include "core/search/pictures.h"

#include "core/base/error.h"
#include "core/imaging/image_codec.h"

namespace gazemap {
namespace {

constexpr int kSide = 128;
constexpr double kLevelsPerDeviation = 28;
constexpr double kMeanLevel = 112;

Bytes picture_of(Example& example) {
  const cv::Mat1f planes(3 * kSide, kSide, example.inputs.at(0).data());
  cv::Mat picture;
  cv::merge(std::vector<cv::Mat>{planes.rowRange(0, kSide), planes.rowRange(kSide, 2 * kSide),
                                 planes.rowRange(2 * kSide, 3 * kSide)},
            picture);
  picture.convertTo(picture, CV_8U, kLevelsPerDeviation, kMeanLevel);
  return encode_jpeg(picture, 95);
}

/// A row per picture: the mean and mean square of each channel after each block, and the answer.
at::Tensor moments_of(const Supernet& supernet, const at::Tensor& pictures) {
  constexpr int kBatch = 128;
  SubNetwork net = sub_network(SubnetChoice::smallest());
  for (const auto& block : net.blocks) net.graph.output(std::to_string(block.project), block.project);
  const TorchNet probe(net.graph, {}, supernet.part(SubnetChoice::smallest(), pictures.slice(0, 0, kBatch)).tensors());
  std::vector<at::Tensor> rows;
  for (const at::Tensor& batch : pictures.split(kBatch)) {
    std::vector<at::Tensor> columns;
    for (const auto& [name, values] : probe.forward({batch}, TorchNet::Mode::kInfer)) {
      if (values.dim() == 4) {
        columns.insert(columns.end(), {values.mean({2, 3}), values.square().mean({2, 3})});
      } else {
        columns.push_back(at::cat({values, values.square()}, 1).repeat({1, 32}));  // It matters most.
      }
    }
    rows.push_back(at::cat(columns, 1));
  }
  return at::cat(rows).cpu();
}

}  // namespace

std::vector<Bytes> typical_pictures(const Supernet& supernet, ExampleSource& examples, at::Device device) {
  constexpr std::int64_t kCandidates = 1536;
  constexpr std::int64_t kKept = 48;
  const at::NoGradGuard no_gradients;
  std::vector<Bytes> candidates;
  for (std::int64_t i = 0; i < std::min(kCandidates, examples.size()); ++i) {
    candidates.push_back(picture_of(examples.take(0, i, 1).front()));
  }
  if (std::ssize(candidates) < kKept) throw Error("batch statistics need at least 48 pictures of faces");
  at::Tensor moments = moments_of(supernet, picture_batch(candidates).to(device));
  moments = (moments - moments.mean(0)) / (moments.std(0) + 1e-6);

  // Herding (Welling 2009): each place goes to the picture that brings the sum nearest to zero, a few times over.
  std::vector<std::int64_t> chosen;
  at::Tensor sum = at::zeros(moments.size(1));
  const at::Tensor lengths = moments.square().sum(1);
  for (std::int64_t turn = 0; turn < 4 * kKept; ++turn) {
    if (turn >= kKept) {
      sum -= moments[chosen.front()];
      chosen.erase(chosen.begin());
    }
    const at::Tensor distances = lengths + 2 * moments.mv(sum);
    for (const std::int64_t taken : chosen) distances[taken].fill_(std::numeric_limits<float>::infinity());
    sum += moments[chosen.emplace_back(distances.argmin().item<std::int64_t>())];
  }
  std::vector<Bytes> pictures;
  for (const std::int64_t index : chosen) pictures.push_back(candidates[index]);
  return pictures;
}

at::Tensor picture_batch(const std::vector<Bytes>& pictures) {
  const at::Tensor batch = at::empty({std::ssize(pictures), kSide, kSide, 3});
  for (int i = 0; i < std::ssize(pictures); ++i) {
    const cv::Mat picture = decode_image(pictures[i]);
    if (picture.size() != cv::Size(kSide, kSide) || picture.type() != CV_8UC3)
      throw Error("a survey's picture is damaged");
    picture.convertTo(cv::Mat(kSide, kSide, CV_32FC3, batch[i].data_ptr()), CV_32F, 1 / kLevelsPerDeviation,
                      -kMeanLevel / kLevelsPerDeviation);
  }
  return batch.permute({0, 3, 1, 2});
}

Bytes fingerprint_of(const Supernet& supernet) { return to_halves(to_vector(supernet.whole().state().front())); }

}  // namespace gazemap
