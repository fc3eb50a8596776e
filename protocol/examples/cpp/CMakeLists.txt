cmake_minimum_required(VERSION 3.22)
project(Hello LANGUAGES CXX)

find_package(Passerby 0.1 REQUIRED)
add_executable(hello hello.cpp)
target_link_libraries(hello PRIVATE Passerby::client)
