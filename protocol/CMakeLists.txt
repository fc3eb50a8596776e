set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB_RECURSE schemas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/schema *.proto)
foreach(schema IN LISTS schemas)
  string(REPLACE .proto .pb stem ${generated}/${schema})
  add_custom_command(
    OUTPUT ${stem}.cc ${stem}.h
    COMMAND protobuf::protoc --proto_path=${CMAKE_CURRENT_SOURCE_DIR}/schema
            --proto_path=${Protobuf_INCLUDE_DIR} --cpp_out=${generated} ${schema}
    DEPENDS schema/${schema})
  list(APPEND messages ${stem}.cc)
endforeach()

add_custom_target(passerby_messages DEPENDS ${messages})
add_library(passerby_schema STATIC ${messages})
add_dependencies(passerby_schema passerby_messages)
target_compile_options(passerby_schema PRIVATE -w)
set_target_properties(passerby_schema PROPERTIES UNITY_BUILD OFF)
target_include_directories(passerby_schema SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
target_link_libraries(passerby_schema PUBLIC protobuf::libprotobuf)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(passerby_protocol STATIC ${sources})
target_include_directories(passerby_protocol PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(passerby_protocol PUBLIC passerby_schema)

add_subdirectory(client)
