find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(GAZEMAP_FFMPEG ffmpeg REQUIRED DOC "Makes odd videos for the tests")
include(GoogleTest)

add_executable(gazemap_tests
  support/main.cpp support/faces.cpp support/files.cpp
  core/base_test.cpp core/calibration_test.cpp core/capture_test.cpp core/face_test.cpp core/geometry_test.cpp
  core/nets_test.cpp core/recording_test.cpp core/regions_test.cpp core/streams_test.cpp core/synth_test.cpp core/tracker_test.cpp core/training_test.cpp
  ui/outputs_test.cpp ui/window_test.cpp
  app/command_line_test.cpp)
target_link_libraries(gazemap_tests PRIVATE
  gazemap::output gazemap::synth gazemap::training gazemap::ui GTest::gmock Qt6::Network Qt6::Test torch
  LSL::lsl ZLIB::ZLIB)
target_compile_definitions(gazemap_tests PRIVATE
  GAZEMAP_PROGRAM="$<TARGET_FILE:gazemap>" GAZEMAP_FFMPEG="${GAZEMAP_FFMPEG}"
  GAZEMAP_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# The code under test is optimised; the tests themselves only need to compile quickly.
target_compile_options(gazemap_tests PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0>")
target_precompile_headers(gazemap_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <opencv2/imgproc.hpp> <format>)
add_dependencies(gazemap_tests gazemap)
gtest_discover_tests(gazemap_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER "-UnderX11.*:IsolatedLsl.*")
foreach(surroundings x11 network)
  add_test(NAME isolated.${surroundings}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/isolated.sh" ${surroundings} $<TARGET_FILE:gazemap_tests>)
  set_tests_properties(isolated.${surroundings} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
