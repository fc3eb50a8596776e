passerby_library(world passerby_memory Boost::headers)
