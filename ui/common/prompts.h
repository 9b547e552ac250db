#pragma once

#include <QWidget>
#include <functional>

#include "core/base/files.h"

namespace gazemap::ui {

// Neither waits for the answer, and both show their text as it is.
void tell(QWidget* parent, const QString& title, const QString& text);
void confirm(QWidget* parent, const QString& title, const QString& question, const std::function<void()>& yes);

/// Runs something that may fail for a reason the user can mend, and tells them if it does.
bool attempt(QWidget* parent, const QString& title, const std::function<void()>& job);

inline QString text_of(const Path& path) { return QString::fromStdU16String(path.u16string()); }

}  // namespace gazemap::ui
