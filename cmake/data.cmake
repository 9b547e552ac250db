# The programs look for their data in ../share/gazemap, so the build tree gets the layout of an installed one.
set(data_dir "${PROJECT_BINARY_DIR}/share/gazemap")
file(MAKE_DIRECTORY "${data_dir}/dlib")
foreach(folder models resources)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${data_dir}/${folder}" SYMBOLIC)
endforeach()

file(GLOB weight_hints "${CMAKE_PREFIX_PATH}/lib/python3.*/site-packages/face_recognition_models/models")
find_path(GAZEMAP_DLIB_WEIGHTS shape_predictor_5_face_landmarks.dat HINTS ${weight_hints} REQUIRED
  DOC "Folder with dlib's weight files")
# Only this one, which is in the public domain: the 68-point predictor beside it bars commercial use.
configure_file("${GAZEMAP_DLIB_WEIGHTS}/shape_predictor_5_face_landmarks.dat" "${data_dir}/dlib/" COPYONLY)

add_executable(write_detector cmake/write_detector.cpp)
target_link_libraries(write_detector PRIVATE dlib::dlib)
add_custom_command(OUTPUT "${data_dir}/dlib/frontal_face_detector.dat"
  COMMAND write_detector "${data_dir}/dlib/frontal_face_detector.dat" DEPENDS write_detector VERBATIM)
add_custom_target(detector_data DEPENDS "${data_dir}/dlib/frontal_face_detector.dat")
