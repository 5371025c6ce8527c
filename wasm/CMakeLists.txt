# Each module is NAME.js (an ES module), NAME.wasm and NAME.d.ts in the build folder.
function(add_engine name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE evictlab::core embind)
  target_link_options(${name} PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
    --emit-tsd ${name}.d.ts)
endfunction()

file(GLOB small_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB full_sources CONFIGURE_DEPENDS full/*.cpp)
if(NOT small_sources)
  return()
endif()

add_library(engine_bindings OBJECT ${small_sources})
target_link_libraries(engine_bindings PRIVATE evictlab::core)

add_engine(engine_small $<TARGET_OBJECTS:engine_bindings>)
add_engine(engine_full $<TARGET_OBJECTS:engine_bindings> ${full_sources})
