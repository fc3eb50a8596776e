passerby_library(sim passerby_world passerby_script passerby_protocol Boost::headers)
