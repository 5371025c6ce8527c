# Not 3.28 or later: its scanning for C++ modules breaks the Emscripten build.
cmake_minimum_required(VERSION 3.25)
project(evictlab
  VERSION 0.1.0
  DESCRIPTION "A simulator of how Redis expires and evicts keys"
  LANGUAGES CXX)

option(EVICTLAB_CLI "Build the command-line program" ${PROJECT_IS_TOP_LEVEL})
option(EVICTLAB_TESTS "Build the doctest programs" OFF)
option(EVICTLAB_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(EVICTLAB_PRECOMPILE "Precompile common headers: faster, unless ccache is in use" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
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
