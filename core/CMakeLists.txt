file(GLOB_RECURSE scenarios CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/scenarios
  scenarios/*.json)
list(TRANSFORM scenarios PREPEND scenarios/ OUTPUT_VARIABLE scenario_paths)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/builtin_scenarios.inc
  COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/scenarios "-DFILES=${scenarios}"
    -DOUTPUT=${generated}/builtin_scenarios.inc
    -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed_scenarios.cmake
  DEPENDS cmake/embed_scenarios.cmake ${scenario_paths}
  VERBATIM)
add_custom_target(evictlab_scenarios DEPENDS ${generated}/builtin_scenarios.inc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(evictlab_core STATIC ${sources})
add_library(evictlab::core ALIAS evictlab_core)
add_dependencies(evictlab_core evictlab_scenarios)
set_target_properties(evictlab_core PROPERTIES EXPORT_NAME core)

# As one unit, the server's files can be inlined into the loop that serves requests.
file(GLOB server_sources server/*.cpp)
set_source_files_properties(${server_sources} PROPERTIES UNITY_GROUP server)
list(FILTER server_sources INCLUDE REGEX "setting[^/]*$")
set_source_files_properties(${server_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  set_target_properties(evictlab_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()

target_include_directories(evictlab_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  PRIVATE ${generated})
include(cmake/header_libraries.cmake)
target_precompile_headers(evictlab_core PRIVATE ${common_headers})
target_compile_features(evictlab_core PUBLIC cxx_std_20)
target_compile_definitions(evictlab_core PUBLIC XXH_INLINE_ALL EVICTLAB_VERSION="${PROJECT_VERSION}")

# A fused multiply-add rounds differently, and results must be equal on every machine.
target_compile_options(evictlab_core PUBLIC -ffp-contract=off)

if(EMSCRIPTEN)
  target_compile_options(evictlab_core PUBLIC -fwasm-exceptions)
  target_link_options(evictlab_core PUBLIC
    -fwasm-exceptions -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
elseif(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
