include(CMakePackageConfigHelpers)

# The program finds its data in ../share/gazemap, so the tree can be moved.
set(data_dir share/gazemap)
set(programs gazemap)
if(TARGET gazemap-mpi)
  list(APPEND programs gazemap-mpi)
endif()
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} RUNTIME DESTINATION bin COMPONENT program)
install(DIRECTORY models resources DESTINATION ${data_dir} COMPONENT program PATTERN "*.checkpoint" EXCLUDE)
install(DIRECTORY "${PROJECT_BINARY_DIR}/${data_dir}/dlib" DESTINATION ${data_dir} COMPONENT program)
install(FILES packaging/gazemap.desktop DESTINATION share/applications COMPONENT program)
install(FILES resources/icon.svg DESTINATION share/icons/hicolor/scalable/apps RENAME gazemap.svg COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/gazemap COMPONENT program)
install(DIRECTORY docs packaging/licences DESTINATION share/doc/gazemap COMPONENT program)

get_directory_property(core_targets DIRECTORY core BUILDSYSTEM_TARGETS)
set(config_dir lib/cmake/gazemap)
install(TARGETS gazemap_settings ${core_targets} EXPORT gazemap-targets ARCHIVE DESTINATION lib COMPONENT library)
install(EXPORT gazemap-targets NAMESPACE gazemap:: DESTINATION ${config_dir} COMPONENT library)
install(DIRECTORY core DESTINATION include/gazemap COMPONENT library FILES_MATCHING PATTERN "*.h")
configure_package_config_file(cmake/gazemap-config.cmake.in package/gazemap-config.cmake
  INSTALL_DESTINATION ${config_dir} PATH_VARS data_dir)
write_basic_package_version_file(package/gazemap-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/core-dependencies.cmake cmake/torch.cmake
  "${PROJECT_BINARY_DIR}/package/gazemap-config.cmake" "${PROJECT_BINARY_DIR}/package/gazemap-config-version.cmake"
  DESTINATION ${config_dir} COMPONENT library)
