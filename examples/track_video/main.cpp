// Prints where the person in a video looks: track_video VIDEO [PROFILE]

#include <iostream>

#include "core/gaze/tracker.h"

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw std::runtime_error("usage: track_video VIDEO [PROFILE]");
    gazemap::set_data_folder(GAZEMAP_DATA_DIR);

    gazemap::TrackerOptions options;
    if (argc > 2) options.profile = gazemap::Profile::load(argv[2]);
    gazemap::Tracker tracker(options);

    const auto source = gazemap::open_source(argv[1]);
    while (const auto frame = source->next()) {
      const gazemap::GazeSample sample = tracker.track(*frame);
      std::cout << frame->time_s << " s: " << gazemap::status_name(sample.status());
      if (sample.gaze) {
        std::cout << " at " << sample.gaze->map.point_px << ", 75% sure within " << sample.gaze->region_75.area_px2()
                  << " px²";
      }
      std::cout << '\n';
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
