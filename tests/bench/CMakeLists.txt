find_package(CLI11 REQUIRED)

add_executable(passerby_socket_floor socket_floor.cpp)
target_link_libraries(passerby_socket_floor PRIVATE passerby_protocol)

add_executable(passerby_bench main.cpp field.cpp field_game.cpp meter.cpp paths.cpp projectiles.cpp scripts.cpp soak.cpp)
target_link_libraries(passerby_bench PRIVATE passerby_test_support CLI11::CLI11)
add_dependencies(passerby_bench passerby_socket_floor)

# Keeps the benchmarks working. They fail on a wrong view or a lost input, and never on time.
add_test(NAME Bench.SmallFieldIsServedCorrectly COMMAND passerby_bench field --players 40 --seconds 3)
add_test(NAME Bench.AFewScriptsReloadUnderBots COMMAND passerby_bench scripts --scripts 40 --seconds 3)
add_test(NAME Bench.AFewProjectilesFlyAmongBots COMMAND passerby_bench projectiles --projectiles 2000 --seconds 3)
