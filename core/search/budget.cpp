#include "core/search/budget.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <map>

#include "core/base/error.h"

namespace gazemap {

Budget Budget::parse(const std::string& text) {
  static const std::map<std::string, Budget> units{
      {"", {1}},      {"k", {1e3}},      {"m", {1e6}},      {"g", {1e9}},
      {"flops", {1}}, {"mflops", {1e6}}, {"gflops", {1e9}}, {"ms", {1, Unit::kMilliseconds}}};
  std::string plain = text;
  std::erase(plain, ' ');
  std::ranges::transform(plain, plain.begin(),
                         [](unsigned char letter) { return letter == ',' ? '.' : std::tolower(letter); });
  double number = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
  const auto unit = units.find(end);
  if (error != std::errc() || !std::isfinite(number) || unit == units.end()) {
    throw Error(std::format("\"{}\" is not a budget; give FLOPS, such as 75M, or time per frame, such as 4ms", text));
  }
  return {number * unit->second.most, unit->second.unit};
}

std::string flops_text(double flops) { return std::format("{:.2f}M", flops / 1e6); }

}  // namespace gazemap
