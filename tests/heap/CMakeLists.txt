# A program of its own, since it stands in for `malloc`. So do the sanitizers.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_executable(passerby_heap_tests steady_tick.cpp)
  target_link_libraries(passerby_heap_tests PRIVATE passerby_bench_field GTest::gtest_main)
  gtest_discover_tests(passerby_heap_tests DISCOVERY_MODE PRE_TEST)
endif()
