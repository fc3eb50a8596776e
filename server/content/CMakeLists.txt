find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_library(libcsv csv REQUIRED)

passerby_library(content passerby_sim nlohmann_json::nlohmann_json)
target_sources(passerby_content PRIVATE $<TARGET_PROPERTY:passerby_sim,FEATURE_CONFIGS>)
target_link_libraries(passerby_content PRIVATE pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd PkgConfig::sodium ${libcsv})

# What the server and the browser client themselves say to players, for translators. The copy is touched only when
# that changes.
find_program(XGETTEXT xgettext REQUIRED)
file(GLOB_RECURSE speakers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/.. ../*.cpp ../*.hpp ../web/src/*.ts)
list(FILTER speakers EXCLUDE REGEX "node_modules")
list(TRANSFORM speakers PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/../ OUTPUT_VARIABLE speakers_paths)
set(of_the_client ${speakers})
list(FILTER of_the_client INCLUDE REGEX "[.]ts$")
list(FILTER speakers EXCLUDE REGEX "[.]ts$")
set(lines ${PROJECT_BINARY_DIR}/generated/engine_lines.pot)
set(extract ${XGETTEXT} --from-code=UTF-8 --no-location --no-wrap --keyword --output=${lines}.new)
add_custom_command(
  OUTPUT ${lines}.new
  BYPRODUCTS ${lines}
  COMMAND ${extract} --language=C++ --keyword=phrase ${speakers}
  COMMAND ${extract} --language=JavaScript --keyword=t --join-existing ${of_the_client}
  COMMAND sed /^\"POT-Creation-Date/d ${lines}.new > ${lines}.dateless
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${lines}.dateless ${lines}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/..
  DEPENDS ${speakers_paths}
  COMMENT "Gathering the engine's lines"
  VERBATIM)
add_custom_target(passerby_engine_lines DEPENDS ${lines}.new)
add_dependencies(passerby_content passerby_engine_lines)
set_source_files_properties(languages/engine_lines.cpp PROPERTIES
  COMPILE_DEFINITIONS PASSERBY_ENGINE_LINES="${lines}" OBJECT_DEPENDS ${lines} SKIP_UNITY_BUILD_INCLUSION ON)
