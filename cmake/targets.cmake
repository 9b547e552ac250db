add_library(gazemap_settings INTERFACE)
set_target_properties(gazemap_settings PROPERTIES EXPORT_NAME settings)
target_compile_features(gazemap_settings INTERFACE cxx_std_20)
target_include_directories(gazemap_settings INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:include/gazemap>")
target_compile_options(gazemap_settings INTERFACE
  "$<BUILD_INTERFACE:$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>>")

# One static library from the sources in a folder.
function(gazemap_library folder)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  cmake_path(GET folder FILENAME name)
  list(TRANSFORM ARG_SOURCES PREPEND "${PROJECT_SOURCE_DIR}/${folder}/")
  add_library(gazemap_${name} STATIC ${ARG_SOURCES})
  add_library(gazemap::${name} ALIAS gazemap_${name})
  set_target_properties(gazemap_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(gazemap_${name} PUBLIC gazemap_settings ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()
