add_executable(gazemap
  analyse.cpp calibrate.cpp cli11.cpp export.cpp interrupt.cpp main.cpp models.cpp options.cpp progress_bar.cpp
  synth.cpp track.cpp train.cpp window.cpp)
target_link_libraries(gazemap PRIVATE
  gazemap::output gazemap::synth gazemap::training gazemap::ui CLI11::CLI11 spdlog::spdlog)
target_compile_definitions(gazemap PRIVATE GAZEMAP_VERSION="${PROJECT_VERSION}" CLI11_COMPILE)
target_precompile_headers(gazemap PRIVATE <CLI/CLI.hpp> <opencv2/core.hpp> <spdlog/spdlog.h> <format>)
