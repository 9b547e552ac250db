#pragma once

#include <gmock/gmock.h>

#include <QProcess>
#include <QTemporaryDir>

#include "core/base/error.h"
#include "core/base/files.h"

namespace gazemap::test {

class Scratch {
 public:
  Path operator/(const Path& name) const { return Path(folder_.path().toStdString()) / name; }
  Path write(const Path& name, std::string_view bytes) const;

 private:
  QTemporaryDir folder_;
};

struct Outcome {
  int exit_code;
  std::string out, err;
};
std::unique_ptr<QProcess> start_program(const std::string& program, const std::vector<std::string>& arguments);
Outcome run_program(const std::string& program, const std::vector<std::string>& arguments);

inline Outcome gazemap(const std::vector<std::string>& arguments) { return run_program(GAZEMAP_PROGRAM, arguments); }

/// Re-encodes the demo clip's first `frames` frames.
void make_video(const Path& video, int frames, std::vector<std::string> options = {});

inline auto fails_with(const std::string& cause) { return testing::ThrowsMessage<Error>(testing::HasSubstr(cause)); }

}  // namespace gazemap::test
