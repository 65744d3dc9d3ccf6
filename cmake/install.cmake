# Two components: `programs`, for users, and `engine`, for find_package(Blobscope).
include(CMakePackageConfigHelpers)

# The window looks for the samples beside its own folder, in the build as where it is installed.
set(samples share/blobscope/samples)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/blobscope)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/datasets ${PROJECT_BINARY_DIR}/${samples} SYMBOLIC)

foreach(program IN ITEMS blobscope blobscope-cli)
  if(TARGET ${program})
    set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${program} COMPONENT programs)
  endif()
endforeach()
install(DIRECTORY datasets/ DESTINATION ${samples} COMPONENT programs)
install(DIRECTORY docs DESTINATION share/blobscope COMPONENT programs)
install(FILES CHANGELOG.md LICENSE NOTICES.md README.md DESTINATION share/blobscope COMPONENT programs)
if(TARGET blobscope)
  install(FILES resources/desktop/blobscope.desktop DESTINATION share/applications COMPONENT programs)
  install(FILES resources/desktop/blobscope.xml DESTINATION share/mime/packages COMPONENT programs)
  install(FILES resources/icons/blobscope.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT programs)
endif()

# Libraries that were fetched are not installed, so an engine that links them could not be found whole.
if(TARGET tbb OR TARGET hwy)
  return()
endif()
set(package lib/cmake/Blobscope)
set_target_properties(blobscope_engine PROPERTIES EXPORT_NAME engine)
install(TARGETS blobscope_engine EXPORT BlobscopeTargets ARCHIVE DESTINATION lib COMPONENT engine)
install(EXPORT BlobscopeTargets NAMESPACE Blobscope:: DESTINATION ${package} COMPONENT engine)
install(DIRECTORY engine DESTINATION include/blobscope COMPONENT engine
  FILES_MATCHING PATTERN *.hpp PATTERN io EXCLUDE)
configure_file(cmake/BlobscopeConfig.cmake.in BlobscopeConfig.cmake @ONLY)
write_basic_package_version_file(BlobscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/BlobscopeConfig.cmake ${PROJECT_BINARY_DIR}/BlobscopeConfigVersion.cmake
  DESTINATION ${package} COMPONENT engine)
