#pragma once

#include <span>
#include <vector>

namespace gazemap {

// All need at least one value.

double mean(std::span<const double> values);
/// Between the two nearest values, as NumPy's percentile is.
double quantile(std::vector<double> values, double share);
inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

/// Spearman's, of values that come in pairs.
double rank_correlation(const std::vector<double>& first, const std::vector<double>& second);

struct TTest {
  double t = 0;
  int degrees_of_freedom = 0;
  double p = 1;
};

/// One-tailed and paired: whether `lower` is lower than `higher`. Needs at least two pairs.
TTest paired_t_test(std::span<const double> lower, std::span<const double> higher);

}  // namespace gazemap
