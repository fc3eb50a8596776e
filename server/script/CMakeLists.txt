passerby_library(script passerby_memory Boost::headers)
# Its headers are light, and its files use short names that would clash.
set_target_properties(passerby_script PROPERTIES UNITY_BUILD OFF)
