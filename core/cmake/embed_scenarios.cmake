# Writes OUTPUT, with a row {"name", "minified JSON"}, for each of the FILES in FOLDER.
cmake_minimum_required(VERSION 3.25)

set(space "[ \t\r\n]")
set(quoted "\"[^\"\\\\]*(\\\\.[^\"\\\\]*)*\"")
set(rows "")
foreach(file IN LISTS FILES)
  file(READ ${FOLDER}/${file} text)
  string(REGEX REPLACE "${space}*(${quoted}|[^ \t\r\n\"]+)${space}*" "\\1" text "${text}")
  cmake_path(REMOVE_EXTENSION file LAST_ONLY OUTPUT_VARIABLE name)
  string(APPEND rows "{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${rows}")
