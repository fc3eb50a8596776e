find_package(SQLite3 REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq>=14)
pkg_check_modules(rhonabwy REQUIRED IMPORTED_TARGET librhonabwy>=1.1)

passerby_library(store passerby_base passerby_protocol)
target_link_libraries(passerby_store PRIVATE SQLite::SQLite3 PkgConfig::libpq PkgConfig::rhonabwy PkgConfig::sodium
                                             nlohmann_json::nlohmann_json)
