# The header-only libraries that the core includes, as the target evictlab::header_libraries.
# They are found by header because their CMake packages refuse a 32-bit target such as WASM.
add_library(evictlab::header_libraries INTERFACE IMPORTED GLOBAL)

function(evictlab_use_header_library name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  target_include_directories(evictlab::header_libraries INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

evictlab_use_header_library(nlohmann_json nlohmann/json.hpp)
evictlab_use_header_library(fast_float fast_float/fast_float.h)
evictlab_use_header_library(unordered_dense ankerl/unordered_dense.h)
evictlab_use_header_library(xxhash xxhash.h)
