# Each folder may use only those above it.
gazemap_library(core/base
  SOURCES document.cpp files.cpp image_codec.cpp parallel.cpp table.cpp
  PUBLIC opencv_core nlohmann_json::nlohmann_json
  PRIVATE opencv_imgcodecs Qt6::Core)

gazemap_library(core/geometry
  SOURCES camera.cpp crop.cpp face_view.cpp rig.cpp
  PUBLIC gazemap::base opencv_imgproc)

gazemap_library(core/dataset
  SOURCES samples.cpp targets.cpp
  PUBLIC gazemap::geometry)

gazemap_library(core/synth
  SOURCES bake.cpp expression.cpp eye.cpp fit.cpp glasses.cpp head_model.cpp iris_fit.cpp jobs.cpp mesh.cpp pack.cpp person.cpp
          portraits.cpp raster.cpp render.cpp room.cpp scenes.cpp strokes.cpp webcam.cpp
  PUBLIC gazemap::dataset
  PRIVATE opencv_imgcodecs opencv_photo opencv_videoio tinyobjloader::tinyobjloader)
target_compile_options(gazemap_synth PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-fopenmp-simd;-fno-trapping-math;$<$<CONFIG:Release>:-O3>>")

gazemap_library(core/nets
  SOURCES architectures.cpp graph.cpp model.cpp onnx_export.cpp runner.cpp torch_net.cpp
  PUBLIC gazemap::geometry
  PRIVATE ONNX::onnx_proto onnxruntime::onnxruntime torch)

gazemap_library(core/training
  SOURCES examples.cpp losses.cpp optimiser.cpp recipe.cpp trainer.cpp
  PUBLIC gazemap::nets gazemap::dataset
  PRIVATE torch)

gazemap_library(core/capture
  SOURCES source.cpp video_file.cpp
  PUBLIC gazemap::base
  PRIVATE opencv_videoio PkgConfig::ffmpeg Qt6::Core)

gazemap_library(core/face
  SOURCES blink.cpp detector.cpp face_tracker.cpp
  PUBLIC gazemap::nets
  PRIVATE dlib::dlib)

gazemap_library(core/gaze
  SOURCES advice.cpp calibration.cpp direction_map.cpp fixations.cpp live_tracker.cpp personal_model.cpp profile.cpp regions.cpp screen_map.cpp smoother.cpp
          target_sequence.cpp tracker.cpp
  PUBLIC gazemap::capture gazemap::face)

target_compile_options(gazemap_gaze PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-fopenmp-simd>")

gazemap_library(core/recording
  SOURCES exports.cpp recorder.cpp recording.cpp study.cpp
  PUBLIC gazemap::gaze
  PRIVATE Qt6::Core ZLIB::ZLIB)

gazemap_library(core/output
  SOURCES open_gaze_calibration.cpp open_gaze_client.cpp open_gaze_server.cpp sample_text.cpp streams.cpp
  PUBLIC gazemap::gaze
  PRIVATE LSL::lsl Qt6::Network)
