add_library(gazemap_options INTERFACE)
target_include_directories(gazemap_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(gazemap_options INTERFACE
  "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>")

# One static library from the sources in a folder.
function(gazemap_library folder)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  cmake_path(GET folder FILENAME name)
  list(TRANSFORM ARG_SOURCES PREPEND "${PROJECT_SOURCE_DIR}/${folder}/")
  add_library(gazemap_${name} STATIC ${ARG_SOURCES})
  add_library(gazemap::${name} ALIAS gazemap_${name})
  target_link_libraries(gazemap_${name} PUBLIC gazemap_options ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()
