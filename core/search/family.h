#pragma once

#include <memory>

#include "core/search/budget.h"
#include "core/search/survey.h"

namespace gazemap {

/// All the networks of one supernet. Methods may be called from several threads.
class LiteGazeFamily {
 public:
  static const LiteGazeFamily& shipped();
  /// Reads the survey; the weights wait until they are needed.
  explicit LiteGazeFamily(Path supernet);

  /// The largest network for a budget above its cost. One below the smallest's is an Error that gives the range.
  SubnetChoice search(Budget budget, Hardware hardware) const;
  /// For a name in the survey, a budget, or a code.
  SubnetChoice choose(const std::string& text, Hardware hardware) const;
  Model extract(const SubnetChoice& choice, int threads) const;

  const Survey& survey() const { return survey_; }

 private:
  struct Weights;
  SubnetChoice search_by_time(double most_ms, Hardware hardware) const;

  Path file_;
  Survey survey_;
  std::shared_ptr<Weights> weights_;
};

}  // namespace gazemap
