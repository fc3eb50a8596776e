find_package(CLI11 REQUIRED)

add_library(passerby_bench_meter STATIC meter.cpp)
target_link_libraries(passerby_bench_meter PUBLIC passerby_base fmt::fmt)
target_include_directories(passerby_bench_meter PUBLIC ${PROJECT_SOURCE_DIR}/tests)

add_library(passerby_bench_field STATIC served/field_game.cpp)
target_link_libraries(passerby_bench_field PUBLIC passerby_test_support)

file(GLOB workloads CONFIGURE_DEPENDS core/*.cpp served/*.cpp)
list(FILTER workloads EXCLUDE REGEX field_game)
add_executable(passerby_bench main.cpp table.cpp targets.cpp ${workloads})
target_link_libraries(passerby_bench PRIVATE passerby_bench_field passerby_bench_meter CLI11::CLI11)
add_subdirectory(peers)

# Keeps a benchmark working. It fails on a wrong result or a lost input, and never on time.
function(passerby_small_bench name size seconds)
  add_test(NAME Bench.${name} COMMAND passerby_bench ${name} --size ${size} --seconds ${seconds})
endfunction()

passerby_small_bench(field 40 3)
passerby_small_bench(scripts 40 3)
passerby_small_bench(projectiles 2000 3)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  passerby_small_bench(colyseus 20 3)
  passerby_small_bench(crowd 40 3)
  passerby_small_bench(overload 20 1)
  passerby_small_bench(zones 100 1)
  passerby_small_bench(fibers 1000 1)
  passerby_small_bench(loop 10 1)
  passerby_small_bench(pool 1000 1)
  passerby_small_bench(names 1000 1)
  passerby_small_bench(layout 10000 1)
endif()
