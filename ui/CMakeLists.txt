gazemap_library(ui
  SOURCES calibration_dialog.cpp camera_preview.cpp gaze_canvas.cpp gaze_painter.cpp main_window.cpp no_source_view.cpp
          profile_controls.cpp profile_library.cpp rig_dialog.cpp screen_frame.cpp session.cpp source_picker.cpp
          status_panel.cpp target_run.cpp theme.cpp
  PUBLIC gazemap::gaze Qt6::Widgets
  PRIVATE Qt6::Multimedia)
set_target_properties(gazemap_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(gazemap_ui PRIVATE <QtWidgets> <opencv2/imgproc.hpp>)
