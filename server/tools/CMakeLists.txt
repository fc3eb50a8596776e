passerby_library(tools passerby_runtime passerby_client)

# `passerby new` carries its game inside the program.
set(template ${CMAKE_CURRENT_SOURCE_DIR}/new_game/template)
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS RELATIVE ${template} ${template}/*)
set(entries "")
foreach(name IN LISTS template_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template}/${name})
  file(READ ${template}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "TemplateFile{\"${name}\", \"${escaped}\"sv},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/template_files.inc CONTENT "@entries@" @ONLY)
