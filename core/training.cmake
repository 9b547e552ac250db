gazemap_library(core/base
  SOURCES document.cpp files.cpp statistics.cpp
  PUBLIC nlohmann_json::nlohmann_json)

gazemap_library(core/kernels
  SOURCES channel_passes.cpp depthwise.cpp pointwise.cpp)
# Also in a build for any CPU: only those with AVX2 are sent here.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(gazemap_kernels PRIVATE -mavx2 -mfma)
endif()

gazemap_library(core/nets
  SOURCES architectures.cpp fused_conv.cpp graph.cpp litegaze.cpp model.cpp recipe.cpp supernet.cpp torch_net.cpp
  PUBLIC gazemap::base gazemap::kernels
  PRIVATE gazemap::torch)

gazemap_library(core/training
  SOURCES checkpoint.cpp example_pool.cpp held_out.cpp losses.cpp optimiser.cpp quantise.cpp ranks.cpp trainer.cpp
  PUBLIC gazemap::nets
  PRIVATE gazemap::torch)
target_precompile_headers(gazemap_training PRIVATE <ATen/ATen.h> <nlohmann/json.hpp>)
