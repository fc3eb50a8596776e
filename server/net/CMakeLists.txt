pkg_check_modules(libcurl REQUIRED IMPORTED_TARGET libcurl>=7.85)

passerby_library(net passerby_base passerby_protocol Boost::headers Threads::Threads)
target_link_libraries(passerby_net PRIVATE OpenSSL::SSL PkgConfig::libcurl)
# Its state holds a type of an unnamed namespace, which GCC allows only in a file that is compiled alone.
set_source_files_properties(http_port.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
