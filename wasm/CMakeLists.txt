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
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE evictlab::core embind)
  # The loader hands over a compiled module, so the glue never looks for a file.
  target_link_options(${target} PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web,worker
    -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
    --emit-tsd ${target}.d.ts)
endforeach()
