# Not 3.28 or later: its scanning for C++ modules breaks the Emscripten build.
cmake_minimum_required(VERSION 3.25)
project(evictlab
  VERSION 0.1.0
  DESCRIPTION "A simulator of how Redis expires and evicts keys"
  LANGUAGES CXX)

option(EVICTLAB_CLI "Build the command-line program" ${PROJECT_IS_TOP_LEVEL})
option(EVICTLAB_TESTS "Build the doctest programs" OFF)
option(EVICTLAB_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(EVICTLAB_FUZZ "Build the libFuzzer programs" OFF)
option(EVICTLAB_PRECOMPILE "Precompile common headers: faster, unless ccache is in use" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  # Also look for libraries in the active conda environment, and in the one our scripts install.
  list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX} ${PROJECT_SOURCE_DIR}/build/tools/build)
endif()
include(GNUInstallDirs)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # At -O3, GCC 12 reports impossible copies inside std::string and std::vector.
  add_compile_options($<$<CONFIG:Release>:-Wno-restrict> $<$<CONFIG:Release>:-Wno-array-bounds>)
endif()
if(EVICTLAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(EVICTLAB_PRECOMPILE)
  set(common_headers
    <algorithm> <array> <functional> <map> <memory> <optional> <span> <stdexcept> <string>
    <string_view> <variant> <vector>)
endif()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
elseif(EVICTLAB_CLI)
  add_subdirectory(cli)
endif()
if(EVICTLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  install(FILES LICENSE TYPE DOC)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_SYSTEM_NAME)
  include(CPack)
endif()
if(EVICTLAB_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
