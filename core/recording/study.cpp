#include "core/recording/study.h"

#include <format>

#include "core/base/error.h"
#include "core/dataset/table.h"

namespace gazemap {
namespace {

/// How many pixels of an interval each node stands for, when the map is linear between nodes.
cv::Mat1f node_shares_px(double from_px, double to_px, int nodes, double step_px) {
  const auto hat_integral = [&](double px, int node) {
    const double t = std::clamp(std::clamp(px / step_px, 0.0, nodes - 1.0) - node, -1.0, 1.0);
    return step_px * (t - t * std::abs(t) / 2);
  };
  cv::Mat1f shares(nodes, 1);
  for (int node = 0; node < nodes; ++node)
    shares(node) = static_cast<float>(hat_integral(to_px, node) - hat_integral(from_px, node));
  return shares;
}

}  // namespace

double mass_in(const ScreenMap& map, const cv::Rect2d& rectangle_px) {
  return node_shares_px(rectangle_px.y, rectangle_px.br().y, map.density.rows, map.step_px().y)
      .dot(map.density * node_shares_px(rectangle_px.x, rectangle_px.br().x, map.density.cols, map.step_px().x));
}

Study::Study(const std::vector<Path>& folders, const Progress& progress) {
  int total = 0;
  for (const Path& folder : folders) {
    const Recording& recording = entries_.emplace_back(Recording::load(folder)).recording;
    if (recording.rig.screen_px != screen_px()) {
      throw Error(std::format("{} and {} have screens of different sizes; analyse them apart", folders[0].string(),
                              folder.string()));
    }
    total += static_cast<int>(recording.samples.size());
  }
  int done = 0;
  for (auto& [recording, events, attention] : entries_) {
    events = recording.events();
    std::map<std::string, cv::Mat1d> sums;  // Single precision would drop the small terms of a long recording.
    for (size_t i = 0; i < recording.samples.size(); ++i) {
      const auto [sum, fresh] = sums.try_emplace(recording.stimulus_name(recording.samples[i]));
      if (fresh) sum->second = cv::Mat1d(ScreenMap::grid_size(screen_px()), 0.0);
      if (fresh && std::ranges::count(stimuli_, sum->first) == 0) stimuli_.push_back(sum->first);
      if (const auto map = recording.map(recording.samples[i]))
        cv::scaleAdd(cv::Mat1d(map->density), recording.duration_s(i), sum->second, sum->second);
      if (progress) progress(++done, total);
    }
    attention.insert(sums.begin(), sums.end());
  }
}

cv::Mat3b Study::stimulus_image(const std::string& stimulus) const {
  const auto shown =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.attention.contains(stimulus); });
  return shown == entries_.end() ? cv::Mat3b() : shown->recording.stimulus_image(stimulus);
}

ScreenMap Study::attention(const std::string& stimulus) const {
  ScreenMap sum{.density = cv::Mat1f(ScreenMap::grid_size(screen_px()), 0.F), .screen_px = screen_px()};
  for (const Entry& entry : entries_) {
    if (entry.attention.contains(stimulus)) sum.density += entry.attention.at(stimulus);
  }
  return sum;
}

std::vector<std::vector<GazeEvent>> Study::scan_paths(const std::string& stimulus) const {
  std::vector<std::vector<GazeEvent>> paths;
  for (const Entry& entry : entries_) {
    std::ranges::copy_if(entry.events, std::back_inserter(paths.emplace_back()), [&](const GazeEvent& event) {
      return event.kind == GazeEvent::Kind::kFixation && entry.recording.stimulus_at(event.start_s) == stimulus;
    });
  }
  return paths;
}

std::string Study::dwell_csv(const std::vector<std::string>& stimuli, const std::vector<Area>& areas) const {
  std::string table = "recording,stimulus,area,x_px,y_px,width_px,height_px,dwell_s,share_of_screen\n";
  for (const Entry& entry : entries_) {
    for (const std::string& stimulus : stimuli) {
      if (!entry.attention.contains(stimulus)) continue;
      const ScreenMap map{.density = entry.attention.at(stimulus), .screen_px = screen_px()};
      for (const auto& [name, px] : areas) {
        const double dwell_s = mass_in(map, px);
        table += std::format("{},{},{},{:g},{:g},{:g},{:g},{:.3f},{:.4f}\n", csv_cell(entry.recording.name()),
                             csv_cell(stimulus), csv_cell(name), px.x, px.y, px.width, px.height, dwell_s,
                             dwell_s / (cv::sum(map.mass())[0] + 1e-12));
      }
    }
  }
  return table;
}

}  // namespace gazemap
