passerby_library(test_support passerby_tools)
target_include_directories(passerby_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
                            "PASSERBY_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";PASSERBY_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(passerby_test_support passerby)
