find_package(absl REQUIRED)
pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET jemalloc)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)
pkg_check_modules(luajit REQUIRED IMPORTED_TARGET luajit)

if(runs_npm)
  add_subdirectory(colyseus)
endif()
add_executable(passerby_peer_sockets sockets.cpp)
target_link_libraries(passerby_peer_sockets PRIVATE passerby_protocol)
add_dependencies(passerby_bench passerby_peer_sockets)

# A sanitizer brings an allocator of its own, and these run none of our code.
if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
  return()
endif()

add_library(passerby_peer_main OBJECT main.cpp)
target_link_libraries(passerby_peer_main PUBLIC passerby_bench_meter nlohmann_json::nlohmann_json)

function(passerby_peer name source)
  add_executable(passerby_peer_${name} ${source})
  target_link_libraries(passerby_peer_${name} PRIVATE passerby_peer_main ${ARGN})
  add_dependencies(passerby_bench passerby_peer_${name})
endfunction()

passerby_peer(abseil abseil.cpp absl::flat_hash_map)
passerby_peer(glibc glibc.cpp)
passerby_peer(jemalloc jemalloc.cpp PkgConfig::jemalloc)
passerby_peer(layout layout.cpp)
# Lua is faster linked in than shared.
passerby_peer(lua lua.cpp -l:liblua5.4.a)
target_include_directories(passerby_peer_lua SYSTEM PRIVATE ${lua_INCLUDE_DIRS})
passerby_peer(luajit lua.cpp PkgConfig::luajit)
