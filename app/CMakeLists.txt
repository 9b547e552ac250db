# CLI11, compiled once for all programs.
add_library(gazemap_options STATIC cli11.cpp)
add_library(gazemap::options ALIAS gazemap_options)
target_link_libraries(gazemap_options PUBLIC CLI11::CLI11)
target_compile_definitions(gazemap_options PUBLIC CLI11_COMPILE)

add_library(gazemap_commands OBJECT
  analyse.cpp bench.cpp bench_window.cpp calibrate.cpp collect.cpp evaluate.cpp export.cpp import.cpp interrupt.cpp main.cpp
  models.cpp options.cpp progress_bar.cpp quantise.cpp search.cpp survey.cpp synth.cpp track.cpp train.cpp window.cpp)
target_link_libraries(gazemap_commands PUBLIC gazemap::options gazemap::ui spdlog::spdlog)
target_compile_definitions(gazemap_commands PRIVATE GAZEMAP_VERSION="${PROJECT_VERSION}")
target_precompile_headers(gazemap_commands PRIVATE <CLI/CLI.hpp> <opencv2/core.hpp> <spdlog/spdlog.h> <format>)

add_executable(gazemap)
target_link_libraries(gazemap PRIVATE gazemap_commands)

# A program of its own, since merely loading MPI's libraries adds a third of a second to every start.
# Its copy of ranks.cpp takes the place of the library's.
if(TARGET MPI::MPI_CXX)
  add_executable(gazemap-mpi ../core/training/ranks.cpp)
  target_compile_definitions(gazemap-mpi PRIVATE GAZEMAP_MPI)
  target_link_libraries(gazemap-mpi PRIVATE gazemap_commands MPI::MPI_CXX)
  add_dependencies(gazemap gazemap-mpi)
endif()
