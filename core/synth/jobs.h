#pragma once

#include "core/dataset/samples.h"
#include "core/imaging/parallel.h"
#include "core/synth/scenes.h"

namespace gazemap::synth {

// What `gazemap synth` makes. The same seed gives the same files on any number of threads.

/// Labelled close-ups for training, in a new or empty folder.
void write_samples(const FacePack& pack, const Path& folder, int count, std::uint64_t seed, const Progress& progress);

/// The eyes of many people in one picture.
cv::Mat3b contact_sheet(const FacePack& pack, std::uint64_t seed);

/// One person at a desk, for whole webcam frames.
struct Sitting {
  Rig rig;
  cv::Size size_px{640, 480};
  std::string head;  ///< A portrait's name. Without one, the first that training leaves out.
  std::uint64_t seed = 1;
};

/// Stills of looks at random points, and a targets.csv as `gazemap calibrate` reads it.
void write_frames(const FacePack& pack, const Sitting& sitting, const Path& folder, int count,
                  const Progress& progress);

/// A video of fixations, saccades and blinks at 30 frames per second. A .csv beside it holds each frame's truth.
void write_clip(const FacePack& pack, const Sitting& sitting, const Path& video, int frames, const Progress& progress);

}  // namespace gazemap::synth
