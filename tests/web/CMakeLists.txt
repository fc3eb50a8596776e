if(runs_npm)
  passerby_npm_install(packages)
  add_custom_target(passerby_web_tests ALL DEPENDS ${packages})
  add_dependencies(passerby_generated passerby_web_tests)
endif()
find_program(NODE node REQUIRED)

# Under a sanitizer, only those that reach C++ which no other test does.
set(suites websocket http proxy tickets sessions services debugger)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  list(APPEND suites sdk clock prediction orders examples package browser systems screens phones returning stage console editor-files)
endif()
foreach(suite IN LISTS suites)
  add_test(NAME Web.${suite} COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${suite}.test.js)
  set_tests_properties(Web.${suite} PROPERTIES ENVIRONMENT OWN_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME ReleasedSchemas.AreNotBroken COMMAND ${PROJECT_SOURCE_DIR}/tests/protocol/breaking.sh)
  # Drawing in software takes every core.
  set_tests_properties(Web.browser Web.stage Web.console PROPERTIES RUN_SERIAL ON TIMEOUT 600)
  # These draw little, and take about half a core each.
  set_tests_properties(Web.systems Web.screens Web.phones Web.returning PROPERTIES TIMEOUT 600)
endif()
