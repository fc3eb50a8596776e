passerby_library(net passerby_base passerby_protocol Boost::headers Threads::Threads)
target_link_libraries(passerby_net PRIVATE OpenSSL::SSL)
