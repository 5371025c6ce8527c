# The element's script has a size budget, so only the code that each request or each key of a
# picture passes through is compiled for speed.
target_compile_options(evictlab_core PRIVATE -Oz)
function(optimise pattern level)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/*.cpp)
  list(FILTER sources INCLUDE REGEX "/core/(${pattern}).cpp$")
  set_source_files_properties(${sources} TARGET_DIRECTORY evictlab_core PROPERTIES
    COMPILE_OPTIONS ${level} SKIP_PRECOMPILE_HEADERS ON)
endfunction()
optimise("traffic/trace/.*|study/advisor/.*" -O3)
optimise("server/commands/.*" -O3) # Or the linker takes its slow copy of Store::LookUp.
optimise("server/(requests|store|keyspace|hash_table|table_sizing|server|replication)" -O3)
optimise("server/(evictor|expire_cycle|sampling|timers|slot_heap|ideal_order|quiet_laps)" -O3)
optimise("traffic/scenario/(stream_player|scenario_source)|watch/recency" -O3)
optimise("watch/grid" -Os)

file(GLOB shared_sources CONFIGURE_DEPENDS *.cpp)
add_library(engine_bindings OBJECT ${shared_sources})
target_link_libraries(engine_bindings PRIVATE evictlab::core)
target_compile_options(engine_bindings PRIVATE -Oz)

# Each engine is the shared bindings and those in its own folder. It becomes engine_NAME.js (an ES
# module), engine_NAME.wasm and engine_NAME.d.ts in the build folder.
foreach(name small full)
  set(target engine_${name})
  file(GLOB own_sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${target} $<TARGET_OBJECTS:engine_bindings> ${own_sources})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_compile_options(${target} PRIVATE -Oz)
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE evictlab::core embind)
  # The loader hands over a compiled module, so the glue never looks for a file.
  target_link_options(${target} PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web,worker
    -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
    -sMALLOC=emmalloc --emit-tsd ${target}.d.ts)
endforeach()

# The tutorial's figures carry their own scenarios, so the small engine has its own list of
# built-in ones, without those in folders. The linker prefers it to the library's.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB scenarios CONFIGURE_DEPENDS RELATIVE ${core}/scenarios ${core}/scenarios/*.json)
list(TRANSFORM scenarios PREPEND ${core}/scenarios/ OUTPUT_VARIABLE scenario_paths)
set(rows ${CMAKE_CURRENT_BINARY_DIR}/builtin_scenarios.inc)
add_custom_command(
  OUTPUT ${rows}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${core}/scenarios "-DFILES=${scenarios}" -DOUTPUT=${rows}
    -P ${core}/cmake/embed_scenarios.cmake
  DEPENDS ${scenario_paths}
  VERBATIM)
target_sources(engine_small PRIVATE ${core}/traffic/scenario/builtin.cpp ${rows})
target_include_directories(engine_small PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
