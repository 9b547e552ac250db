# The CMakeLists.txt of the bundle that `./run bundle` makes. It needs a C++20 compiler and LibTorch, and nothing else.
cmake_minimum_required(VERSION 3.22)
project(gazemap-trainer LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_BUILD_TYPE Release)
add_compile_options(-march=native)

add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
include_directories(SYSTEM third_party)
include(cmake/torch.cmake)
include(cmake/targets.cmake)
include(core/training.cmake)

add_executable(gazemap-trainer remote/trainer.cpp)
target_link_libraries(gazemap-trainer PRIVATE gazemap::training)
