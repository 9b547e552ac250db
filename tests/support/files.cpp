#include "tests/support/files.h"

namespace gazemap::test {

Path Scratch::write(const Path& name, std::string_view bytes) const {
  std::filesystem::create_directories((*this / name).parent_path());
  write_file(*this / name, bytes);
  return *this / name;
}

std::unique_ptr<QProcess> start_program(const std::string& program, const std::vector<std::string>& arguments) {
  QStringList list;
  for (const std::string& argument : arguments) list << QString::fromStdString(argument);
  auto process = std::make_unique<QProcess>();
  process->start(QString::fromStdString(program), list);
  return process;
}

Outcome run_program(const std::string& program, const std::vector<std::string>& arguments) {
  const auto process = start_program(program, arguments);
  EXPECT_TRUE(process->waitForFinished(200'000));
  EXPECT_EQ(process->exitStatus(), QProcess::NormalExit);
  return {process->exitCode(), process->readAllStandardOutput().toStdString(),
          process->readAllStandardError().toStdString()};
}

void make_video(const Path& video, int frames, std::vector<std::string> options) {
  options.insert(options.begin(), {"-i", data_file("resources/demo.mp4"), "-frames:v", std::to_string(frames), "-c:v",
                                   "mpeg4", "-q:v", "3"});
  options.push_back(video);
  const Outcome outcome = run_program(GAZEMAP_FFMPEG, options);
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
}

}  // namespace gazemap::test
