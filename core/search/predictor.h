#pragma once

#include <span>

#include "core/nets/litegaze.h"
#include "core/nets/model.h"

namespace gazemap {

struct MeasuredSubnet {
  SubnetChoice choice;
  double error_deg = 0;
};

/// LiteGaze's accuracy predictor: three layers, 256 wide, from a one-hot choice to its error.
class Predictor {
 public:
  static Predictor fit(std::span<const MeasuredSubnet> measured);
  /// Throws an Error if the model has other layers than a predictor's.
  explicit Predictor(Model model);

  std::vector<double> errors_deg(std::span<const SubnetChoice> choices) const;
  double error_deg(const SubnetChoice& choice) const { return errors_deg({&choice, 1})[0]; }
  const Model& model() const { return model_; }

 private:
  Model model_;
};

}  // namespace gazemap
