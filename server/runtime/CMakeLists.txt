find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(systemd REQUIRED IMPORTED_TARGET libsystemd)

passerby_library(runtime passerby_content passerby_store passerby_bus passerby_net)
target_link_libraries(passerby_runtime PRIVATE spdlog::spdlog ZLIB::ZLIB PkgConfig::prometheus PkgConfig::sodium
                                               PkgConfig::systemd PkgConfig::zstd)

set(web ${PASSERBY_BUNDLES}/web)
set_source_files_properties(web/client_files.cpp PROPERTIES
  COMPILE_DEFINITIONS PASSERBY_WEB_DIR="${web}"
  OBJECT_DEPENDS "${web}/index.html;${web}/client.js;${web}/client.css;${web}/console.html;${web}/console.js;${web}/console.css")

# A recording names the build that made it.
set(patterns ../../protocol/schema/*.proto)
foreach(layer base memory script world sim content)
  list(APPEND patterns ../${layer}/*.cpp ../${layer}/*.hpp)
endforeach()
file(GLOB_RECURSE simulation CONFIGURE_DEPENDS ${patterns})
list(JOIN simulation "\n" lines)
set(listing ${CMAKE_CURRENT_BINARY_DIR}/simulation.txt)
file(CONFIGURE OUTPUT ${listing} CONTENT "@lines@" @ONLY)
set(build_name ${PROJECT_BINARY_DIR}/generated/build_name.inc)
add_custom_command(
  OUTPUT ${build_name}
  COMMAND ${CMAKE_COMMAND} -DLIST=${listing} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${build_name}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/name_build.cmake
  DEPENDS ${simulation} ${listing} name_build.cmake)
add_custom_target(passerby_build_name DEPENDS ${build_name})
add_dependencies(passerby_runtime passerby_build_name)
set_source_files_properties(build.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
