passerby_library(script passerby_memory Boost::headers)
# In a batch, what is inlined into the hot loop would depend on its neighbours.
set_source_files_properties(vm/machine.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
