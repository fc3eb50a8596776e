find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_library(libcsv csv REQUIRED)

passerby_library(content passerby_sim nlohmann_json::nlohmann_json)
target_sources(passerby_content PRIVATE $<TARGET_PROPERTY:passerby_sim,FEATURE_CONFIGS>)
target_link_libraries(passerby_content PRIVATE pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd PkgConfig::sodium ${libcsv})
