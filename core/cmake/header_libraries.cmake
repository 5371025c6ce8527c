# The header-only libraries that the core includes. They are found by header, because their CMake
# packages refuse a 32-bit target such as WASM, and downloaded only where they are missing.
include(FetchContent)

# INSTALLED is the file or folder that is installed beside our own headers; FOLDER is the include
# root within the repository.
function(evictlab_use_header_library name)
  cmake_parse_arguments(library "" "HEADER;INSTALLED;GITHUB;TAG;FOLDER" "" ${ARGN})
  find_path(${name}_INCLUDE_DIR ${library_HEADER})
  set(folder ${${name}_INCLUDE_DIR})
  if(NOT folder)
    FetchContent_Declare(evictlab_${name}
      GIT_REPOSITORY https://github.com/${library_GITHUB}.git
      GIT_TAG ${library_TAG}
      GIT_SHALLOW ON
      SOURCE_SUBDIR headers-only)  # No such folder, so the library's own build is not added.
    FetchContent_MakeAvailable(evictlab_${name})
    set(folder ${evictlab_${name}_SOURCE_DIR}/${library_FOLDER})
  endif()
  target_include_directories(evictlab_core SYSTEM PUBLIC $<BUILD_INTERFACE:${folder}>)
  set(library_headers ${library_headers} ${folder}/${library_INSTALLED} PARENT_SCOPE)
endfunction()

evictlab_use_header_library(nlohmann_json HEADER nlohmann/json.hpp INSTALLED nlohmann
  GITHUB nlohmann/json TAG v3.12.0 FOLDER single_include)
evictlab_use_header_library(fast_float HEADER fast_float/fast_float.h INSTALLED fast_float
  GITHUB fastfloat/fast_float TAG v8.1.0 FOLDER include)
evictlab_use_header_library(unordered_dense HEADER ankerl/unordered_dense.h INSTALLED ankerl
  GITHUB martinus/unordered_dense TAG v4.8.1 FOLDER include)
evictlab_use_header_library(xxhash HEADER xxhash.h INSTALLED xxhash.h
  GITHUB Cyan4973/xxHash TAG v0.8.3 FOLDER .)
