# The test server, as a library for the tests and the benchmark, and as a program.
file(GLOB server_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/server/*.c)
list(FILTER server_sources EXCLUDE REGEX "/main\\.c$")
add_library(test_server STATIC ${server_sources})
target_include_directories(test_server PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test_server PUBLIC DEMO_DIR="${PROJECT_SOURCE_DIR}/data/demo")
target_link_libraries(test_server PUBLIC acdream_internal)
add_executable(acdream-test-server ${CMAKE_CURRENT_LIST_DIR}/server/main.c)
target_link_libraries(acdream-test-server PRIVATE test_server)
set_target_properties(acdream-test-server PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(GLOB net_helpers CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
set(net_tests ${net_helpers})
list(FILTER net_helpers EXCLUDE REGEX "_test\\.c$")
list(FILTER net_tests INCLUDE REGEX "_test\\.c$")
add_library(test_net STATIC ${net_helpers})
target_link_libraries(test_net PUBLIC test_support test_server)
foreach(source ${net_tests})
  get_filename_component(name ${source} NAME_WE)
  target_link_libraries(net_${name} PRIVATE test_net)
endforeach()

find_package(Python3 COMPONENTS Interpreter)
if(TARGET acdream AND Python3_FOUND AND NOT WIN32)
  add_test(NAME net_commands
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/commands_test.py
                   $<TARGET_FILE:acdream> $<TARGET_FILE:acdream-test-server>
                   ${reference_dir}/captures)
endif()
