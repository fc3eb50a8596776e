pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)

passerby_library(bus passerby_base passerby_protocol)
target_link_libraries(passerby_bus PRIVATE PkgConfig::nats Threads::Threads)
# Its state holds a type of an unnamed namespace, which GCC allows only in a file that is compiled alone.
set_target_properties(passerby_bus PROPERTIES UNITY_BUILD OFF)
