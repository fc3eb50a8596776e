find_package(SQLite3 REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq>=14)

passerby_library(store passerby_base passerby_protocol)
target_link_libraries(passerby_store PRIVATE SQLite::SQLite3 PkgConfig::libpq PkgConfig::sodium nlohmann_json::nlohmann_json)
