find_package(ICU REQUIRED COMPONENTS uc)

passerby_library(base fmt::fmt)
target_link_libraries(passerby_base PRIVATE ICU::uc)
target_include_directories(passerby_base PUBLIC ${PROJECT_SOURCE_DIR}/server)
