find_package(doctest REQUIRED)

# Tests spend their time in the core, so optimising them would only slow the build.
add_compile_options(-O0)
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
if(EMSCRIPTEN)
  add_link_options(-O1 -sNODERAWFS) # Some tests read samples and docs from the checkout.
endif()

add_library(doctest_main OBJECT core/main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest evictlab::core)
target_include_directories(doctest_main PUBLIC core)
target_precompile_headers(doctest_main PRIVATE ${common_headers})

# The folder core/AREA becomes the program test_AREA.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/*.cpp)
foreach(source IN LISTS sources)
  if(NOT source MATCHES "^core/([^/]+)/")
    continue()
  endif()
  set(program test_${CMAKE_MATCH_1})
  if(NOT TARGET ${program})
    add_executable(${program})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(${program} PRIVATE doctest_main)
    if(EVICTLAB_PRECOMPILE)
      target_precompile_headers(${program} REUSE_FROM doctest_main)
    endif()
    add_test(NAME ${program} COMMAND ${program} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
  target_sources(${program} PRIVATE ${source})
endforeach()
