#pragma once

#include "core/synth/canvas.h"

namespace gazemap::synth {

/// A thin rod in the head's frame: a lash, a strand of hair or a piece of a spectacle frame.
struct Stroke {
  Vec3 from, to;
  float radius_mm;
  Colour colour;
  float opacity = 1;
  float mirror = 0;  ///< The share of light that it reflects.
};
using Strokes = std::vector<Stroke>;

void draw_strokes(const Strokes& strokes, Canvas& canvas);

}  // namespace gazemap::synth
