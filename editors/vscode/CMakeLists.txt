passerby_npm_install(packages)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/extension.js
  COMMAND ${NPM} run --silent bundle -- --outfile=${PROJECT_BINARY_DIR}/extension.js
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS extension.js ${packages} package.json
  COMMENT "Bundling the VS Code extension")
add_custom_target(passerby_extension DEPENDS ${PROJECT_BINARY_DIR}/extension.js)
