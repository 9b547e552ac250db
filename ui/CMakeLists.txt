gazemap_library(ui
  SOURCES area_table.cpp calibration_dialog.cpp camera_preview.cpp first_run_guide.cpp gaze_canvas.cpp gaze_painter.cpp
          main_window.cpp no_source_view.cpp overlay.cpp overlay_menu.cpp profile_controls.cpp profile_library.cpp
          prompts.cpp record_menu.cpp replay_view.cpp replay_window.cpp rig_dialog.cpp screen_frame.cpp screen_setup.cpp
          session.cpp source_picker.cpp status_panel.cpp stream_menu.cpp study_painter.cpp target_run.cpp theme.cpp
  PUBLIC gazemap::output gazemap::recording Qt6::Widgets
  PRIVATE Qt6::Multimedia)
set_target_properties(gazemap_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(gazemap_ui PRIVATE <QtWidgets> <nlohmann/json.hpp> <opencv2/imgproc.hpp>)
if(LINUX)
  find_library(GAZEMAP_XCB xcb REQUIRED)
  target_link_libraries(gazemap_ui PRIVATE "${GAZEMAP_XCB}")
endif()
