find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)

passerby_library(runtime passerby_content passerby_store passerby_bus passerby_net)
target_link_libraries(passerby_runtime PRIVATE spdlog::spdlog ZLIB::ZLIB)

add_dependencies(passerby_runtime passerby_web)
set(web ${PROJECT_BINARY_DIR}/web)
set_source_files_properties(web/client_files.cpp PROPERTIES
  COMPILE_DEFINITIONS PASSERBY_WEB_DIR="${web}"
  OBJECT_DEPENDS "${web}/index.html;${web}/client.js;${web}/client.css")
