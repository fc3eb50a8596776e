cmake_minimum_required(VERSION 3.22)

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
# The checked builds are Clang's, which instruments in half of GCC's time, and are mostly not optimised, which halves
# that again. Clang warns of what GCC's own standard library does, and lacks GCC's macro for AddressSanitizer.
set(checked "-gline-tables-only -Wno-deprecated-declarations")
set(address "-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -D__SANITIZE_ADDRESS__")
set(CMAKE_CXX_FLAGS_SANITIZE "-O0 ${checked} ${address}" CACHE STRING "")
set(CMAKE_CXX_FLAGS_THREADS "-O0 ${checked} -fsanitize=thread" CACHE STRING "")
set(CMAKE_CXX_FLAGS_FUZZ "-O1 ${checked} ${address} -fsanitize=fuzzer-no-link" CACHE STRING "")

project(Passerby VERSION 0.1.0 LANGUAGES CXX)

option(PASSERBY_TESTS "Also build the tests and benchmarks" OFF)
set(PASSERBY_BUNDLES ${PROJECT_BINARY_DIR} CACHE PATH "The build whose JavaScript is used. Another one than this spares running npm")
string(COMPARE EQUAL ${PASSERBY_BUNDLES} ${PROJECT_BINARY_DIR} runs_npm)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Files are compiled in batches, since most of the time goes into the headers that they share.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "")
set(batch_size 13)
if(DEFINED ENV{PASSERBY_BATCH_SIZE})
  set(batch_size $ENV{PASSERBY_BATCH_SIZE})
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE ${batch_size} CACHE STRING "Small for quick rebuilds, or 0 for the quickest build from nothing")

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAS_MOLD)
if(HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Descriptors name only the fields they need, so missing initialisers are the norm.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)

include(GNUInstallDirs)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(Protobuf REQUIRED)
find_program(NPM npm REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Makes the current folder, with all below it, one library. The arguments are what it may use.
function(passerby_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(passerby_${name} STATIC ${sources})
  target_link_libraries(passerby_${name} PUBLIC ${ARGN})
endfunction()

# Installs the current folder's npm packages. `stamp` is set to a file that stands for them.
function(passerby_npm_install stamp)
  set(${stamp} ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json PARENT_SCOPE)
  add_custom_command(
    OUTPUT ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json
    COMMAND ${NPM} ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS package-lock.json
    COMMENT "Installing npm packages")
endfunction()

# All that must exist before a source can be checked.
add_custom_target(passerby_generated)

add_subdirectory(protocol)
add_subdirectory(server)
if(runs_npm)
  add_subdirectory(protocol/typescript)
  add_subdirectory(server/web)
  add_subdirectory(editors/vscode)
  add_subdirectory(docker)
  add_dependencies(passerby_runtime passerby_web)
  add_dependencies(passerby_tools passerby_extension)
  add_dependencies(passerby_generated passerby_extension passerby_web)
endif()

# The tests spend their time in these.
if(CMAKE_BUILD_TYPE MATCHES "Sanitize|Threads")
  foreach(name base memory script world sim protocol schema)
    target_compile_options(passerby_${name} PRIVATE -O1)
  endforeach()
endif()
add_dependencies(passerby_generated passerby_build_name passerby_engine_lines passerby_messages)

if(PASSERBY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
