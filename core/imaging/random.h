#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <opencv2/core.hpp>

namespace gazemap {

/// Seeded random numbers. Each item of a job takes its own stream, so results do not depend on thread order.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : rng_(mix(mix(seed) + stream)) {}

  float uniform(float low, float high) { return rng_.uniform(low, high); }
  float log_uniform(float low, float high) { return std::exp(uniform(std::log(low), std::log(high))); }
  /// Cut at three deviations.
  float normal(float mean, float deviation) {
    return mean + deviation * std::clamp(static_cast<float>(rng_.gaussian(1)), -3.F, 3.F);
  }
  bool chance(float probability) { return uniform(0, 1) < probability; }
  int below(size_t count) { return rng_.uniform(0, static_cast<int>(count)); }
  cv::RNG& engine() { return rng_; }

 private:
  /// SplitMix64's finaliser: cv::RNG gives related sequences for neighbouring seeds.
  static std::uint64_t mix(std::uint64_t x) {
    x += 0x9E3779B97F4A7C15;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  }

  cv::RNG rng_;
};

}  // namespace gazemap
