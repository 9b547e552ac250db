#include "core/collection/collector.h"

#include <QDateTime>
#include <format>
#include <random>
#include <ranges>

#include "core/dataset/table.h"

namespace gazemap {
namespace {

using namespace std::chrono_literals;

constexpr auto kReach = 700ms;       // Frames further than this from a click tell nothing about it.
constexpr auto kReaction = 150ms;    // The eyes cannot be on a new target any sooner.
constexpr double kLongestTurnS = 5;  // Time spent away does not count as recording.

double seconds(Clock::duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

Collector::Collector(const Path& dataset, const std::string& id, Protocol protocol, const Rig& rig)
    : protocol_(std::move(protocol)),
      rig_(rig),
      writer_(dataset, id,
              protocol_.keep == "crops" ? ParticipantWriter::Mode::kCrops : ParticipantWriter::Mode::kFrames),
      random_(std::random_device()()) {
  const Path consents = dataset / id / "consent.csv";
  append_to_file(consents, std::format("{}{},{},{}\n", std::filesystem::exists(consents) ? "" : "time_utc,keep,text\n",
                                       QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString(),
                                       protocol_.keep, csv_cell(protocol_.consent)));
  find_place();
  move_target();
}

void Collector::find_place() {
  place_ = {};
  const auto samples = std::views::reverse(participant().samples);
  const auto last = std::ranges::find_if(samples, [](const auto& sample) { return !sample.look.excluded; });
  if (last == samples.end()) return;
  const int count = static_cast<int>(protocol_.recordings.size());
  place_ = {std::max(1, last->look.session), std::clamp(last->look.recording, 1, count), last->look.elapsed_s};
  if (place_.elapsed_s < recording().seconds) return;
  place_ = place_.recording < count ? Place{place_.session, place_.recording + 1} : Place{place_.session + 1};
}

bool Collector::must_wait() const {
  const auto& samples = participant().samples;
  return protocol_.different_days &&
         std::ranges::any_of(samples, [&, today = QDate::currentDate()](const DatasetSample& sample) {
           return sample.look.session < place_.session &&
                  QDateTime::fromSecsSinceEpoch(static_cast<qint64>(sample.look.unix_time_s)).date() == today;
         });
}

void Collector::move_target() {
  const double margin_px = std::min({protocol_.hit_radius_px, rig_.screen_px.width / 8.0, rig_.screen_px.height / 8.0});
  const auto along = [&](int side_px) {
    return std::round(std::lerp(margin_px, side_px - margin_px, random_.uniform(0, 1)));
  };
  // Far enough that a double click cannot hit the next one.
  for (const cv::Point2d before = target_px_; cv::norm(target_px_ - before) < 2.5 * margin_px;) {
    target_px_ = {along(rig_.screen_px.width), along(rig_.screen_px.height)};
  }
}

void Collector::resume(Clock::time_point now) {
  running_ = !is_finished() && !must_wait();
  shown_ = now;
}

void Collector::pause() {
  running_ = false;
  pending_.reset();
}

std::optional<Collector::Verdict> Collector::click(cv::Point2d screen_point_px, Clock::time_point when) {
  if (!running_ || pending_) return std::nullopt;
  if (cv::norm(screen_point_px - target_px_) > protocol_.hit_radius_px) return Verdict::kMissed;
  pending_ = {screen_point_px, when};
  return std::nullopt;
}

std::optional<Collector::Verdict> Collector::see(const GazeSample& sample) {
  const Clock::time_point now = sample.frame.captured();
  recent_.push_back(sample);
  while (recent_.front().frame.captured() < now - 2 * kReach) recent_.pop_front();
  if (!pending_) return std::nullopt;
  const Click click = *pending_;
  const auto after =
      std::ranges::count_if(recent_, [&](const GazeSample& seen) { return seen.frame.captured() > click.when; });
  if (after < std::max(1, protocol_.frames_after) && now < click.when + kReach) return std::nullopt;
  pending_.reset();
  return judge(click);
}

Collector::Verdict Collector::judge(const Click& click) {
  const auto first_after =
      std::ranges::find_if(recent_, [&](const GazeSample& seen) { return seen.frame.captured() > click.when; });
  const auto begin = first_after - std::min<std::ptrdiff_t>(protocol_.frames_before, first_after - recent_.begin());
  const auto end = first_after + std::min<std::ptrdiff_t>(protocol_.frames_after, recent_.end() - first_after);
  std::vector<SeenFace> frames;
  for (const GazeSample& seen : std::ranges::subrange(begin, end)) {
    const Clock::time_point captured = seen.frame.captured();
    if (std::chrono::abs(captured - click.when) > kReach || captured < shown_ + kReaction) continue;
    if (!seen.face) return Verdict::kNoFace;
    if (!seen.gaze) return Verdict::kBlink;
    frames.push_back({seen.face->image, seen.face->head, seen.face->opening_mm, seen.face->eyes_in_camera_mm(),
                      seconds(captured - click.when)});
  }
  if (frames.empty()) return Verdict::kNoFace;
  store(click, frames);
  return Verdict::kAccepted;
}

void Collector::store(const Click& click, std::span<const SeenFace> frames) {
  const double elapsed_s = place_.elapsed_s + std::clamp(seconds(click.when - shown_), 0.0, kLongestTurnS);
  writer_.add(
      {.session = place_.session,
       .recording = place_.recording,
       .head_condition = recording().head,
       .asked_distance_cm = recording().distance_cm,
       .unix_time_s = seconds(std::chrono::system_clock::now().time_since_epoch() - (Clock::now() - click.when)),
       .elapsed_s = elapsed_s,
       .target_px = target_px_,
       .click_px = click.point_px,
       .target_in_camera_mm = rig_.point_in_camera_mm(target_px_),
       .rig = rig_},
      frames);
  undoable_.push_back(participant().samples.back().look);
  running_ = elapsed_s < recording().seconds;
  find_place();
  move_target();
  shown_ = std::max(Clock::now(), recent_.back().frame.captured());
}

bool Collector::undo() {
  if (undoable_.empty()) return false;
  writer_.take_back(undoable_.back().click);
  target_px_ = undoable_.back().target_px;
  undoable_.pop_back();
  pending_.reset();
  const int recording_before = place_.recording;
  find_place();
  running_ = running_ && place_.recording == recording_before;
  shown_ = Clock::now();
  return true;
}

}  // namespace gazemap
