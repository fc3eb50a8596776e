pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats>=3.4)
pkg_check_modules(libcurl REQUIRED IMPORTED_TARGET libcurl>=7.82)

passerby_library(bus passerby_base passerby_protocol)
target_link_libraries(passerby_bus PRIVATE PkgConfig::nats PkgConfig::libcurl Threads::Threads)
