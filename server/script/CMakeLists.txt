passerby_library(script passerby_memory Boost::headers)
target_link_libraries(passerby_script PRIVATE nlohmann_json::nlohmann_json)
# In a batch, what is inlined into the hot loop would depend on its neighbours.
set_source_files_properties(vm/machine.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
