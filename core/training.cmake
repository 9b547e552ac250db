gazemap_library(core/base
  SOURCES document.cpp files.cpp statistics.cpp
  PUBLIC nlohmann_json::nlohmann_json)

gazemap_library(core/nets
  SOURCES architectures.cpp depthwise.cpp graph.cpp litegaze.cpp model.cpp recipe.cpp supernet.cpp torch_net.cpp
  PUBLIC gazemap::base
  PRIVATE gazemap::torch)
target_compile_options(gazemap_nets PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-fopenmp-simd>")

gazemap_library(core/training
  SOURCES checkpoint.cpp held_out.cpp losses.cpp optimiser.cpp quantise.cpp ranks.cpp trainer.cpp
  PUBLIC gazemap::nets
  PRIVATE gazemap::torch)
target_precompile_headers(gazemap_training PRIVATE <ATen/ATen.h> <nlohmann/json.hpp>)
