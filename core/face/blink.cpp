#include "core/face/blink.h"

#include <cmath>

namespace gazemap {

bool BlinkDetector::update(double opening_mm, double time_s) {
  constexpr double kMemoryS = 0.4;
  constexpr double kLongestReopeningS = 0.2;
  const double usual_mm = usual_mm_.value_or(opening_mm);
  if (eyes_shut(opening_mm) || (!blinking_ && opening_mm < 0.45 * usual_mm)) dropped_s_ = time_s;
  const bool reopening = blinking_ && opening_mm < 0.8 * usual_mm && time_s - dropped_s_ < kLongestReopeningS;
  const bool stayed_low = blinking_ && !reopening && opening_mm < 0.8 * usual_mm;  // It was a look down.
  blinking_ = dropped_s_ == time_s || reopening;
  if (!blinking_)
    usual_mm_ = stayed_low ? opening_mm : std::lerp(opening_mm, usual_mm, std::exp((last_s_ - time_s) / kMemoryS));
  last_s_ = time_s;
  return blinking_;
}

}  // namespace gazemap
