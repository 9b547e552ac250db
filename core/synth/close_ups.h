#pragma once

#include "core/dataset/samples.h"
#include "core/synth/scenes.h"

namespace gazemap::synth {

/// Decoding a head costs about as much as rendering it twice.
constexpr int kCloseUpsPerPerson = 10;

/// And whether they are held out. Shapes are borrowed only from the same side of that split, so that nothing held out
/// reaches training.
std::pair<Person, bool> random_person(const FacePack& pack, Random& random);

struct CloseUp {
  Sample sample;  ///< Without a file's name.
  Bytes jpeg;
};

/// Of one random person. A few show nobody.
std::vector<CloseUp> render_close_ups(const FacePack& pack, int count, Random& random);

}  // namespace gazemap::synth
