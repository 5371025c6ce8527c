# Installs the CLI with copies of the shared libraries that the system does not provide, so that it
# keeps working once the environment that built it is gone.
set(bundled ${CMAKE_INSTALL_LIBDIR}/evictlab)
file(RELATIVE_PATH bundled_from_program /${CMAKE_INSTALL_BINDIR} /${bundled})

if(POLICY CMP0207)
  install(CODE "cmake_policy(SET CMP0207 NEW)")
endif()
install(TARGETS evictlab RUNTIME_DEPENDENCY_SET shared_libraries)
install(RUNTIME_DEPENDENCY_SET shared_libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|rt)\\.so"
  POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/"
  DESTINATION ${bundled})

if(APPLE)
  set_target_properties(evictlab PROPERTIES INSTALL_RPATH @loader_path/${bundled_from_program})
  return()
endif()

# Left to itself, CMake pads the uninstalled program's search path with an empty entry, which makes
# it load libraries from the current directory, and keeps the entry that conda's compiler adds. So
# the path is spelt out for the build, and replaced whole on installing.
set(installed_path $ORIGIN/${bundled_from_program})
set_target_properties(evictlab PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$<TARGET_FILE_DIR:fmt::fmt>;${library_folders};${installed_path}")
string(CONFIGURE [[
  set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
  file(RPATH_SET FILE "${prefix}/@CMAKE_INSTALL_BINDIR@/evictlab" NEW_RPATH "@installed_path@")
  file(GLOB libraries "${prefix}/@bundled@/*")
  if(CMAKE_INSTALL_DO_STRIP AND libraries)
    execute_process(COMMAND "@CMAKE_STRIP@" --strip-unneeded ${libraries})
  endif()
]] finish_install @ONLY)
install(CODE "${finish_install}")
