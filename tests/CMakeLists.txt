find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(GAZEMAP_FFMPEG ffmpeg REQUIRED DOC "Makes odd videos for the tests")
include(GoogleTest)
if(TARGET MPI::MPI_CXX)
  set(GAZEMAP_MPIEXEC "${MPIEXEC_EXECUTABLE}")
endif()

add_executable(gazemap_tests
  support/main.cpp support/faces.cpp support/files.cpp
  core/base_test.cpp core/calibration_test.cpp core/capture_test.cpp core/face_test.cpp core/geometry_test.cpp
  core/nets_test.cpp core/recording_test.cpp core/regions_test.cpp core/streams_test.cpp core/synth_test.cpp core/tracker_test.cpp core/training_test.cpp
  core/collector_test.cpp core/dataset_test.cpp core/evaluation_test.cpp core/import_test.cpp core/search_test.cpp
  core/fuzz_test.cpp core/learning_test.cpp core/supernet_test.cpp
  ui/datasets_test.cpp ui/models_test.cpp ui/outputs_test.cpp ui/window_test.cpp
  app/command_line_test.cpp app/hard_input_test.cpp app/training_commands_test.cpp)
target_link_libraries(gazemap_tests PRIVATE
  gazemap::ui GTest::gmock Qt6::Network Qt6::Test gazemap::torch
  LSL::lsl ZLIB::ZLIB ONNX::onnx gazemap::matio)
target_compile_definitions(gazemap_tests PRIVATE
  GAZEMAP_PROGRAM="$<TARGET_FILE:gazemap>" GAZEMAP_FFMPEG="${GAZEMAP_FFMPEG}"
  GAZEMAP_MPIEXEC="${GAZEMAP_MPIEXEC}" GAZEMAP_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# The code under test is optimised; the tests themselves only need to compile quickly.
target_compile_options(gazemap_tests PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
target_precompile_headers(gazemap_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <opencv2/imgproc.hpp> <format>)
add_dependencies(gazemap_tests gazemap gazemap-feed gazemap-trainer)
gtest_discover_tests(gazemap_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER "-UnderX11.*:Isolated*")
foreach(surroundings x11 namespace)
  add_test(NAME isolated.${surroundings}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/isolated.sh" ${surroundings} $<TARGET_FILE:gazemap_tests>)
  set_tests_properties(isolated.${surroundings} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_executable(gazemap_pipeline_tests pipeline/pipeline_test.cpp)
target_link_libraries(gazemap_pipeline_tests PRIVATE gazemap::gaze GTest::gtest_main)
target_compile_definitions(gazemap_pipeline_tests PRIVATE GAZEMAP_DATA_DIR="${PROJECT_BINARY_DIR}/share/gazemap")
add_test(NAME pipeline COMMAND gazemap_pipeline_tests)

add_test(NAME installed COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installed.sh"
  "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}" "${CMAKE_CXX_COMPILER}" "${CMAKE_PREFIX_PATH}")

# The test above builds the example as a user would. This lets the linter see it.
add_library(track_video OBJECT EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/examples/track_video/main.cpp")
target_link_libraries(track_video PRIVATE gazemap::core)
target_compile_definitions(track_video PRIVATE GAZEMAP_DATA_DIR="")
