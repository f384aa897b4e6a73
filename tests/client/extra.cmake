# Clients and the test server in one process, and the recordings of a real server.
add_library(test_client STATIC ${CMAKE_CURRENT_LIST_DIR}/rig.c
            ${CMAKE_CURRENT_LIST_DIR}/../protocol/recordings.c)
target_link_libraries(test_client PUBLIC test_support test_server)
target_link_libraries(test_support PUBLIC test_client)

find_package(Python3 COMPONENTS Interpreter)
if(TARGET acdream AND Python3_FOUND AND NOT WIN32)
  add_test(NAME client_commands
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/commands_test.py
                   $<TARGET_FILE:acdream> $<TARGET_FILE:acdream-test-server>
                   ${reference_dir}/captures)
endif()
