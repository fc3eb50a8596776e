find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(heap)
add_subdirectory(web)
add_subdirectory(conformance)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(passerby_tests ${sources})
target_link_libraries(passerby_tests PRIVATE passerby_fuzz_targets passerby_test_support GTest::gmock GTest::gtest_main rapidcheck)
# Test code is large and runs once, so optimising it would cost more time than it saves.
target_compile_options(passerby_tests PRIVATE -O0)

gtest_discover_tests(passerby_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
