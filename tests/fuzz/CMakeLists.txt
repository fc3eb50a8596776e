add_library(passerby_fuzz_targets STATIC game_targets.cpp wire_targets.cpp)
target_include_directories(passerby_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(passerby_fuzz_targets PUBLIC passerby_content passerby_client)

# Every build compiles it, so that it is linted.
add_library(passerby_fuzz_entry OBJECT entry.cpp)
target_link_libraries(passerby_fuzz_entry PUBLIC passerby_fuzz_targets)

if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
  add_executable(passerby_fuzz)
  target_link_libraries(passerby_fuzz PRIVATE passerby_fuzz_entry -fsanitize=fuzzer)
endif()
