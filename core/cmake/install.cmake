# Installs the core as the package evictlab, with the third-party headers that it was built with.
include(CMakePackageConfigHelpers)

set(include_root ${CMAKE_INSTALL_INCLUDEDIR}/evictlab)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/evictlab)

install(TARGETS evictlab_core EXPORT evictlab INCLUDES DESTINATION ${include_root})
install(DIRECTORY ./ DESTINATION ${include_root}
  FILES_MATCHING PATTERN *.h REGEX "core/(\\./)?(cmake|scenarios)$" EXCLUDE)
foreach(path IN LISTS library_headers)
  if(IS_DIRECTORY ${path})
    install(DIRECTORY ${path} DESTINATION ${include_root})
  else()
    install(FILES ${path} DESTINATION ${include_root})
  endif()
endforeach()

install(EXPORT evictlab NAMESPACE evictlab:: FILE evictlabConfig.cmake
  DESTINATION ${package_folder})
write_basic_package_version_file(evictlabConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/evictlabConfigVersion.cmake
  DESTINATION ${package_folder})
