find_package(spdlog REQUIRED)

passerby_library(runtime passerby_content passerby_store passerby_bus passerby_net)
target_link_libraries(passerby_runtime PRIVATE spdlog::spdlog)
