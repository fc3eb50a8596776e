find_package(ICU REQUIRED COMPONENTS uc i18n)
find_library(CCTZ cctz REQUIRED)

passerby_library(base fmt::fmt)
target_link_libraries(passerby_base PRIVATE ICU::uc ICU::i18n ${CCTZ})
target_include_directories(passerby_base PUBLIC ${PROJECT_SOURCE_DIR}/server)
