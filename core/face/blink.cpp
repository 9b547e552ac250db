#include "core/face/blink.h"

#include <algorithm>
#include <cmath>

namespace gazemap {

bool BlinkDetector::update(double opening_mm, double time_s) {
  constexpr double kMemoryS = 0.4;
  constexpr double kLongestReopeningS = 0.2;
  const double usual_mm = usual_mm_.value_or(opening_mm);
  // Many blinks are partial. A look from a monitor's top to its bottom narrows the eye by less than this.
  const double blink_drop_mm = std::min(0.55 * usual_mm, std::max(2.9, 0.3 * usual_mm));
  if (eyes_shut(opening_mm) || (!blinking_ && opening_mm < usual_mm - blink_drop_mm)) dropped_s_ = time_s;
  const bool reopening = blinking_ && opening_mm < 0.82 * usual_mm && time_s - dropped_s_ < kLongestReopeningS;
  const bool stayed_low = blinking_ && !reopening && opening_mm < 0.82 * usual_mm;  // It was a look down.
  blinking_ = dropped_s_ == time_s || reopening;
  if (!blinking_)
    usual_mm_ = stayed_low ? opening_mm : std::lerp(opening_mm, usual_mm, std::exp((last_s_ - time_s) / kMemoryS));
  last_s_ = time_s;
  return blinking_;
}

}  // namespace gazemap
