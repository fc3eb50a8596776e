find_package(SQLite3 REQUIRED)

passerby_library(store passerby_base passerby_protocol)
target_link_libraries(passerby_store PRIVATE SQLite::SQLite3 PkgConfig::sodium nlohmann_json::nlohmann_json)
