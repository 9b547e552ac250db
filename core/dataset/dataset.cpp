#include "core/dataset/dataset.h"

#include <QRegularExpression>
#include <format>
#include <set>

#include "core/base/document.h"
#include "core/base/error.h"
#include "core/dataset/dataset_table.h"
#include "core/imaging/parallel.h"

namespace gazemap {
namespace {

namespace fs = std::filesystem;

constexpr DocumentFormat kFormat{.name = "dataset", .version = 1};
constexpr size_t kHeldOutEvery = 7;

std::set<std::string> ids_in(const Path& dataset) {
  std::set<std::string> ids;
  if (!fs::is_directory(dataset)) return ids;
  for (const auto& entry : fs::directory_iterator(dataset)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.') && entry.is_directory() && fs::exists(table_of(dataset, name))) ids.insert(name);
  }
  return ids;
}

bool has_samples(const Participant& participant) {
  return std::ranges::any_of(participant.samples, [](const DatasetSample& sample) { return !sample.look.excluded; });
}

}  // namespace

bool Dataset::exists(const Path& folder) { return fs::exists(folder / "dataset.json"); }

void Dataset::create(const Path& folder) {
  if (exists(folder)) {
    read_document(folder / "dataset.json", kFormat, [](const Json& /*content*/) {});
    return;
  }
  create_empty_folder(folder);
  write_document(folder / "dataset.json", kFormat, {});
}

Dataset Dataset::load(const Path& folder) {
  if (!exists(folder)) throw Error(std::format("{}: not a dataset, as it has no dataset.json", folder.string()));
  create(folder);
  Dataset dataset{.folder = folder};
  for (const std::string& id : ids_in(folder)) dataset.participants.push_back({.id = id});
  parallel_for(static_cast<int>(dataset.participants.size()),
               [&](int i) { dataset.participants[i] = load_participant(folder, dataset.participants[i].id); });
  return dataset;
}

bool Dataset::holds_out_people() const {
  return std::cmp_greater_equal(std::ranges::count_if(participants, has_samples), kHeldOutEvery);
}

SampleSet Dataset::for_training() const {
  SampleSet set{.folder = folder};
  const bool people = holds_out_people();
  size_t person = 0;
  for (const Participant& participant : participants) {
    if (has_samples(participant)) ++person;
    for (const DatasetSample& sample : participant.samples) {
      if (sample.look.excluded) continue;
      set.samples.emplace_back(static_cast<const Sample&>(sample)).held_out =
          (people ? person : sample.look.click) % kHeldOutEvery == 0;
    }
  }
  return set;
}

std::string participant_id(const Path& dataset, const std::string& typed) {
  static const QRegularExpression pattern(R"(\A[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}\z)");
  const QString id = QString::fromStdString(typed).trimmed().normalized(QString::NormalizationForm_C);
  if (!pattern.match(id).hasMatch()) {
    throw Error(std::format(
        "\"{}\" cannot be a participant's ID: use up to 40 letters and digits, with - or _ between them", typed));
  }
  for (const std::string& known : ids_in(dataset)) {
    if (id.compare(QString::fromStdString(known), Qt::CaseInsensitive) == 0) return known;
  }
  return id.toStdString();
}

Participant load_participant(const Path& dataset, const std::string& id) {
  if (!fs::exists(table_of(dataset, id))) return {.id = id};
  return {.id = id, .samples = read_samples(table_of(dataset, id), id)};
}

void set_excluded(const Path& dataset, Participant& participant, const std::vector<int>& clicks, bool excluded) {
  const auto lock = lock_participant(dataset, participant.id);
  flag_clicks(dataset, participant, clicks, excluded);
}

void delete_participant(const Path& dataset, const std::string& id) {
  if (!ids_in(dataset).contains(id)) throw Error(std::format("{}: has no participant {}", dataset.string(), id));
  const auto lock = lock_participant(dataset, id);
  // The table goes last: should this be cut short, they still show, and can be deleted again.
  for (const auto& entry : fs::directory_iterator(dataset / id)) {
    if (entry.path() != table_of(dataset, id)) fs::remove_all(entry.path());
  }
  fs::remove_all(dataset / id);
}

}  // namespace gazemap
