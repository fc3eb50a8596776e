passerby_library(net passerby_base passerby_protocol Boost::headers Threads::Threads)
