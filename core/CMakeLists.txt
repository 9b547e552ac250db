# Each folder may use only those above it. The first four need nothing but LibTorch and a JSON header.
include(training.cmake)

gazemap_library(core/imaging
  SOURCES image_codec.cpp parallel.cpp
  PUBLIC gazemap::base opencv_core
  PRIVATE opencv_imgcodecs)

gazemap_library(core/geometry
  SOURCES camera.cpp crop.cpp face_view.cpp rig.cpp
  PUBLIC gazemap::imaging opencv_imgproc)

gazemap_library(core/dataset
  SOURCES dataset.cpp dataset_table.cpp samples.cpp table.cpp targets.cpp
  PUBLIC gazemap::geometry
  PRIVATE Qt6::Core)

gazemap_library(core/synth
  SOURCES bake.cpp close_ups.cpp expression.cpp eye.cpp fit.cpp glasses.cpp head_model.cpp iris_fit.cpp jobs.cpp mesh.cpp pack.cpp person.cpp
          portraits.cpp raster.cpp render.cpp room.cpp scenes.cpp strokes.cpp webcam.cpp
  PUBLIC gazemap::dataset
  PRIVATE opencv_imgcodecs opencv_photo opencv_videoio tinyobjloader::tinyobjloader)
target_compile_options(gazemap_synth PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-fopenmp-simd;-fno-trapping-math;$<$<CONFIG:Release>:-O3>>")

gazemap_library(core/examples
  SOURCES example_maker.cpp input.cpp sample_source.cpp
  PUBLIC gazemap::dataset gazemap::nets)

gazemap_library(core/inference
  SOURCES onnx_export.cpp runner.cpp torch_runner.cpp
  PUBLIC gazemap::examples
  PRIVATE ONNX::onnx_proto protobuf::libprotobuf onnxruntime::onnxruntime gazemap::torch)

gazemap_library(core/search
  SOURCES budget.cpp catalogue.cpp evolution.cpp family.cpp latency.cpp pictures.cpp predictor.cpp survey.cpp
          survey_file.cpp
  PUBLIC gazemap::inference gazemap::training
  PRIVATE gazemap::torch)

gazemap_library(core/capture
  SOURCES camera_list.cpp source.cpp video_file.cpp
  PUBLIC gazemap::imaging
  PRIVATE opencv_videoio PkgConfig::ffmpeg Qt6::Core)

gazemap_library(core/face
  SOURCES blink.cpp detector.cpp face_tracker.cpp
  PUBLIC gazemap::inference
  PRIVATE dlib::dlib)
add_dependencies(gazemap_face detector_data)
# Also under sanitizers, whose builds would take seconds for each scan.
set_source_files_properties(face/detector.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-O2>")

gazemap_library(core/gaze
  SOURCES advice.cpp calibration.cpp direction_map.cpp fixations.cpp live_tracker.cpp personal_model.cpp profile.cpp regions.cpp screen_map.cpp smoother.cpp
          target_sequence.cpp tracker.cpp
  PUBLIC gazemap::capture gazemap::face gazemap::search)

target_compile_options(gazemap_gaze PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-fopenmp-simd>")

gazemap_library(core/collection
  SOURCES collector.cpp corpora.cpp importer.cpp participant_writer.cpp posture.cpp protocol.cpp rendered.cpp
  PUBLIC gazemap::gaze gazemap::synth
  PRIVATE gazemap::matio Qt6::Core)

gazemap_library(core/evaluation
  SOURCES cross_validation.cpp summary.cpp training_run.cpp trials.cpp
  PUBLIC gazemap::gaze)

gazemap_library(core/recording
  SOURCES exports.cpp recorder.cpp recording.cpp study.cpp
  PUBLIC gazemap::gaze
  PRIVATE Qt6::Core ZLIB::ZLIB)

gazemap_library(core/output
  SOURCES open_gaze_calibration.cpp open_gaze_client.cpp open_gaze_server.cpp sample_text.cpp streams.cpp
  PUBLIC gazemap::gaze
  PRIVATE LSL::lsl Qt6::Network)

add_library(gazemap_core INTERFACE)
add_library(gazemap::core ALIAS gazemap_core)
set_target_properties(gazemap_core PROPERTIES EXPORT_NAME core)
target_link_libraries(gazemap_core INTERFACE gazemap::collection gazemap::evaluation gazemap::output gazemap::recording)
