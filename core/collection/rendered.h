#pragma once

#include "core/imaging/parallel.h"
#include "core/synth/pack.h"

namespace gazemap {

/// A dataset of rendered people who go through the default protocol, each with a portrait of their own.
void render_dataset(const synth::FacePack& pack, const Path& folder, int people, int samples, std::uint64_t seed,
                    const Progress& progress);

}  // namespace gazemap
