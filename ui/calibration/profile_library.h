#pragma once

#include <QStringList>

#include "core/gaze/profile.h"

namespace gazemap::ui {

// Named profiles, in the user's data folder. Any text is a valid name.

QStringList profile_names();
Path profile_file(const QString& name);
void save_profile(const Profile& profile, const Path& file);

}  // namespace gazemap::ui
