find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(passerby ${sources})
target_link_libraries(passerby PRIVATE passerby_tools CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS PASSERBY_VERSION="${PROJECT_VERSION}")

install(TARGETS passerby COMPONENT server)
