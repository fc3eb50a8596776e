passerby_library(script passerby_memory Boost::headers)
