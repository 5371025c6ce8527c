# Installs the CLI with copies of the shared libraries that the system does not provide, so that it
# keeps working once the environment that built it is gone.
set(bundled ${CMAKE_INSTALL_LIBDIR}/evictlab)
file(RELATIVE_PATH bundled_from_program /${CMAKE_INSTALL_BINDIR} /${bundled})
if(APPLE)
  set_target_properties(evictlab PROPERTIES INSTALL_RPATH @loader_path/${bundled_from_program})
else()
  set_target_properties(evictlab PROPERTIES INSTALL_RPATH $ORIGIN/${bundled_from_program})
endif()

install(TARGETS evictlab RUNTIME_DEPENDENCY_SET shared_libraries)
install(RUNTIME_DEPENDENCY_SET shared_libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|rt)\\.so"
  POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/"
  DESTINATION ${bundled})
