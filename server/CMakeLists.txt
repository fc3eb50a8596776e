add_subdirectory(base)
add_subdirectory(memory)
add_subdirectory(script)
add_subdirectory(world)
