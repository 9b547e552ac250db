#pragma once

#include "core/dataset/samples.h"
#include "core/nets/example.h"
#include "core/nets/graph.h"
#include "core/nets/recipe.h"

namespace gazemap {

/// A sample and the folder that its image is in. Both must outlive it.
struct SampleRef {
  const Path* folder;
  const Sample* sample;
};

/// The samples that are held out, or the others.
std::vector<SampleRef> select_samples(const std::vector<SampleSet>& sets, bool held_out);

/// Examples from images on disk, in a new order each epoch. An example's random numbers depend only on its place.
class SampleSource : public ExampleSource {
 public:
  /// Leaves out the samples that the network cannot learn from.
  SampleSource(std::vector<SampleRef> samples, Graph graph, Recipe recipe);
  /// Without augmentation.
  static SampleSource for_testing(std::vector<SampleRef> samples, const Graph& graph, const Recipe& recipe);

  std::int64_t size() const override { return std::ssize(samples_); }
  bool has_real_faces() const override;
  std::vector<Example> take(int epoch, std::int64_t first, int count) override;

 private:
  std::vector<SampleRef> samples_, order_;
  int epoch_ = -1;  ///< Of the order.
  Graph graph_;
  Recipe recipe_;
};

}  // namespace gazemap
