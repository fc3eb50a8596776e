passerby_library(client passerby_protocol Boost::headers Threads::Threads)
