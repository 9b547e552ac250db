cmake_minimum_required(VERSION 3.28)
project(track_video LANGUAGES CXX)

find_package(gazemap 0.1 REQUIRED)

add_executable(track_video main.cpp)
target_link_libraries(track_video PRIVATE gazemap::core)
target_compile_definitions(track_video PRIVATE GAZEMAP_DATA_DIR="${gazemap_DATA_DIR}")
