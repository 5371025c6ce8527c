# Each NAME.cpp becomes the program fuzz_NAME. They need Clang.
target_compile_options(evictlab_core PRIVATE -fsanitize=fuzzer-no-link)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(fuzz_${name} PRIVATE evictlab::core)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
