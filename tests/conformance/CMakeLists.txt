# The sanitizers meet the C++ client in the other tests.
if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
  return()
endif()

add_executable(passerby_cpp_driver drivers/cpp.cpp)
target_link_libraries(passerby_cpp_driver PRIVATE passerby_client)
target_compile_options(passerby_cpp_driver PRIVATE -O0)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(csharp ${PROJECT_SOURCE_DIR}/tests/csharp)
set(csharp_tests ${csharp}/dotnet.sh ${csharp}/bin/Release/netstandard2.1/Passerby.Tests.dll)

add_test(NAME Conformance.cpp COMMAND ${NODE} ${here}/run.js $<TARGET_FILE:passerby_cpp_driver>)
add_test(NAME Conformance.typescript COMMAND ${NODE} ${here}/run.js ${NODE} ${here}/drivers/typescript.js)
add_test(NAME Conformance.csharp COMMAND ${NODE} ${here}/run.js ${csharp_tests} drive)
add_test(NAME Conformance.faults COMMAND ${NODE} ${here}/faults.test.js)

add_test(NAME CSharp.build COMMAND ${csharp}/build.sh)
add_test(NAME CSharp.checks COMMAND ${csharp_tests} check)
add_test(NAME CSharp.package COMMAND ${NODE} ${csharp}/package.test.js)
set_tests_properties(CSharp.build PROPERTIES FIXTURES_SETUP csharp)
set_tests_properties(Conformance.csharp CSharp.checks CSharp.package PROPERTIES FIXTURES_REQUIRED csharp)

get_directory_property(all TESTS)
set_tests_properties(${all} PROPERTIES ENVIRONMENT OWN_BUILD_DIR=${PROJECT_BINARY_DIR})
