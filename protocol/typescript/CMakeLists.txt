passerby_npm_install(packages)
file(GLOB sources CONFIGURE_DEPENDS src/*.ts)
file(GLOB_RECURSE schemas ../schema/*.proto)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/sdk.stamp
  COMMAND ${NPM} run --silent build
  COMMAND ${NPM} pack --silent --ignore-scripts --pack-destination ${PROJECT_BINARY_DIR} > /dev/null
  COMMAND ${CMAKE_COMMAND} -E touch ${PROJECT_BINARY_DIR}/sdk.stamp
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources} ${schemas} ${packages} package.json tsconfig.json
  COMMENT "Building the TypeScript SDK")
add_custom_target(passerby_sdk DEPENDS ${PROJECT_BINARY_DIR}/sdk.stamp)
