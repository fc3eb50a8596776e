passerby_npm_install(packages)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
set(out ${PROJECT_BINARY_DIR}/web)
add_custom_command(
  OUTPUT ${out}/index.html ${out}/client.js ${out}/client.css ${out}/console.html ${out}/console.js ${out}/console.css
  COMMAND ${NPM} run --silent bundle -- --outdir=${out}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources} ${packages} package.json passerby_sdk ${PROJECT_BINARY_DIR}/sdk.stamp
  COMMENT "Bundling the browser client")
add_custom_target(passerby_web DEPENDS ${out}/index.html)
