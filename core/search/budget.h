#pragma once

#include <cstdint>
#include <string>

namespace gazemap {

struct Budget {
  enum class Unit : std::uint8_t { kFlops, kMilliseconds };
  double most = 0;
  Unit unit = Unit::kFlops;

  /// 75M, 0.1G, 75000000 or 4ms. Throws an Error for anything else.
  static Budget parse(const std::string& text);
};

/// Such as 74.20M.
std::string flops_text(double flops);

}  // namespace gazemap
