#pragma once

#include "core/imaging/parallel.h"
#include "core/synth/pack.h"

namespace gazemap::synth {

/// Fits every portrait in an assets folder (head/, portraits/, environments/), or just those named in `only`.
FacePack bake_pack(const Path& assets, const std::vector<std::string>& only, const Progress& progress);

}  // namespace gazemap::synth
