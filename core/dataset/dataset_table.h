#pragma once

#include <memory>

#include "core/dataset/dataset.h"

class QLockFile;

namespace gazemap {

// A participant's samples.csv. docs/datasets.md explains the columns.

inline Path table_of(const Path& dataset, const std::string& id) { return dataset / id / "samples.csv"; }

/// Whoever changes a table holds this. Throws an Error if another does.
std::shared_ptr<QLockFile> lock_participant(const Path& dataset, const std::string& id);

const std::string& table_header();
std::string table_row(const DatasetSample& sample);
std::vector<DatasetSample> read_samples(const Path& table, const std::string& id);

/// The table's text up to its last whole line. Throws an Error if another program has changed its columns, as our
/// rows would then not fit it.
std::string text_to_extend(const Path& table);

/// set_excluded(), for one who holds the lock.
void flag_clicks(const Path& dataset, Participant& participant, const std::vector<int>& clicks, bool excluded);

}  // namespace gazemap
