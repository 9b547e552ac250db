gazemap_library(ui
  SOURCES calibration/calibration_dialog.cpp calibration/profile_controls.cpp calibration/profile_library.cpp
          calibration/rig_dialog.cpp calibration/target_run.cpp
          charts/plot.cpp charts/report_page.cpp
          common/camera_preview.cpp common/gaze_canvas.cpp common/gaze_painter.cpp common/prompts.cpp
          common/screen_frame.cpp common/screen_setup.cpp common/session.cpp common/theme.cpp
          datasets/click_canvas.cpp datasets/collection_pages.cpp datasets/collection_window.cpp
          datasets/coverage_painter.cpp datasets/datasets_window.cpp datasets/sample_table.cpp
          datasets/training_dialog.cpp
          live/first_run_guide.cpp live/main_window.cpp live/no_source_view.cpp live/research_menu.cpp
          live/source_picker.cpp live/status_panel.cpp
          models/architecture_painter.cpp models/comparison.cpp models/model_picker.cpp models/models_window.cpp
          outputs/overlay.cpp outputs/overlay_menu.cpp outputs/record_menu.cpp outputs/stream_menu.cpp
          replay/area_table.cpp replay/replay_view.cpp replay/replay_window.cpp replay/study_painter.cpp
  PUBLIC gazemap::core Qt6::Widgets
  PRIVATE Qt6::Svg)
set_target_properties(gazemap_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(gazemap_ui PRIVATE <QtWidgets> <nlohmann/json.hpp> <opencv2/imgproc.hpp>)
if(LINUX)
  find_library(GAZEMAP_XCB xcb REQUIRED)
  target_link_libraries(gazemap_ui PRIVATE "${GAZEMAP_XCB}")
endif()
