# The programs look for their data in ../share/gazemap, so the build tree gets the layout of an installed one.
set(data_dir "${PROJECT_BINARY_DIR}/share/gazemap")
file(MAKE_DIRECTORY "${data_dir}/dlib")
foreach(folder models resources)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${data_dir}/${folder}" SYMBOLIC)
endforeach()

file(GLOB weight_hints "${CMAKE_PREFIX_PATH}/lib/python3.*/site-packages/face_recognition_models/models")
find_path(GAZEMAP_DLIB_WEIGHTS shape_predictor_5_face_landmarks.dat HINTS ${weight_hints} REQUIRED
  DOC "Folder with dlib's weight files")
# Only the public-domain ones: the 68-point predictor beside them bars commercial use.
foreach(name shape_predictor_5_face_landmarks.dat mmod_human_face_detector.dat)
  configure_file("${GAZEMAP_DLIB_WEIGHTS}/${name}" "${data_dir}/dlib/${name}" COPYONLY)
endforeach()
