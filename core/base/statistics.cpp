#include "core/base/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace gazemap {
namespace {

/// About their mean. Equal values share one.
std::vector<double> centred_ranks(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  std::vector<double> ranks;
  for (const double value : values) {
    const auto equal = std::ranges::equal_range(sorted, value);
    ranks.push_back(static_cast<double>((equal.begin() - sorted.begin()) - (sorted.end() - equal.end())));
  }
  return ranks;
}

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// With t = sqrt(freedom) tan(angle), Student's density is proportional to a power of the angle's cosine.
double student_tail(double t, int freedom) {
  constexpr int kSteps = 20'000;
  constexpr double kQuarterTurn = std::numbers::pi / 2;
  const auto integral_from = [&](double angle) {
    const double step = (kQuarterTurn - angle) / kSteps;
    double sum = 0;
    for (int i = 0; i < kSteps; ++i) sum += std::pow(std::cos(angle + (i + 0.5) * step), freedom - 1) * step;
    return sum;
  };
  return integral_from(std::atan(t / std::sqrt(freedom))) / integral_from(-kQuarterTurn);
}

}  // namespace

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double quantile(std::vector<double> values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::ranges::nth_element(values, below);
  if (below + 1 == values.end()) return *below;
  return std::lerp(*below, *std::min_element(below + 1, values.end()), place - std::floor(place));
}

double rank_correlation(const std::vector<double>& first, const std::vector<double>& second) {
  const std::vector<double> a = centred_ranks(first);
  const std::vector<double> b = centred_ranks(second);
  return dot(a, b) / std::max(1.0, std::sqrt(dot(a, a) * dot(b, b)));
}

TTest paired_t_test(std::span<const double> lower, std::span<const double> higher) {
  std::vector<double> gaps(lower.size());
  std::ranges::transform(higher, lower, gaps.begin(), std::minus());
  const double mean_gap = mean(gaps);
  for (double& gap : gaps) gap -= mean_gap;
  const int freedom = static_cast<int>(gaps.size()) - 1;
  const double t = mean_gap / std::max(1e-12, std::sqrt(dot(gaps, gaps) / freedom / (freedom + 1)));
  return {.t = t, .degrees_of_freedom = freedom, .p = student_tail(t, freedom)};
}

}  // namespace gazemap
