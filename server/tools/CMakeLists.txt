passerby_library(tools passerby_runtime passerby_client)

# Writes a list of `EmbeddedFile`s. The arguments are pairs: a folder in the game, and a pattern for the files that go there with their folders.
function(passerby_embed list)
  set(entries "")
  while(ARGN)
    list(POP_FRONT ARGN folder pattern)
    get_filename_component(base ${pattern} DIRECTORY)
    if(pattern MATCHES "[*]")
      file(GLOB_RECURSE paths CONFIGURE_DEPENDS ${pattern})
    else()
      set(paths ${pattern})
    endif()
    foreach(path IN LISTS paths)
      file(RELATIVE_PATH name ${base} ${path})
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
      file(READ ${path} hex HEX)
      string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
      string(APPEND entries "EmbeddedFile{\"${folder}/${name}\", \"${escaped}\"sv},\n")
    endforeach()
  endwhile()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${list}.inc CONTENT "@entries@" @ONLY)
endfunction()

# `passerby new` carries its game inside the program, with the sample's library of behaviours.
passerby_embed(template_files . ${CMAKE_CURRENT_SOURCE_DIR}/new_game/template/* scripts/lib ${PROJECT_SOURCE_DIR}/scripts/lib/*.npc)

set(editors ${PROJECT_SOURCE_DIR}/editors)
set(extension .vscode/extensions/passerby)
passerby_embed(editor_files
  . ${editors}/game.tiled-project
  .passerby ${editors}/neovim.lua
  .passerby/schemas ${editors}/schemas/*.json
  .vscode ${editors}/vscode/settings.json
  ${extension} ${editors}/vscode/package.json
  ${extension} ${editors}/vscode/language-configuration.json
  ${extension} ${editors}/vscode/npc.tmLanguage.json)

set_source_files_properties(new_game/editor_files.cpp PROPERTIES
  COMPILE_DEFINITIONS PASSERBY_EXTENSION="${PASSERBY_BUNDLES}/extension.js"
  OBJECT_DEPENDS ${PASSERBY_BUNDLES}/extension.js)
