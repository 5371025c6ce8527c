find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT sources)
  return()
endif()
add_executable(evictlab ${sources})
set_target_properties(evictlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(evictlab PRIVATE .)
target_precompile_headers(evictlab PRIVATE ${common_headers})
target_link_libraries(evictlab PRIVATE
  evictlab::core CLI11::CLI11 fmt::fmt Threads::Threads ZLIB::ZLIB)

# For libraries that not every distribution describes with a CMake package.
function(link_c_library name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  target_include_directories(evictlab SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
  target_link_libraries(evictlab PRIVATE ${${name}_LIBRARY})
  cmake_path(GET ${name}_LIBRARY PARENT_PATH folder)
  set(library_folders ${library_folders} ${folder} PARENT_SCOPE)
endfunction()
link_c_library(zstd zstd.h)
link_c_library(hiredis hiredis/hiredis.h)
link_c_library(edit editline/readline.h)

# glibc has iconv built in, but where GNU libiconv is installed its header is the one found.
find_library(iconv_LIBRARY iconv)
if(iconv_LIBRARY)
  link_c_library(iconv iconv.h)
endif()

include(install.cmake)
