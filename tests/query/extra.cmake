add_library(test_queries STATIC ${CMAKE_CURRENT_LIST_DIR}/plain_cast.c)
target_include_directories(test_queries PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_queries PUBLIC test_routes acdream_internal)
target_link_libraries(test_support PUBLIC test_queries)

find_package(Python3 COMPONENTS Interpreter)
if(TARGET acdream AND Python3_FOUND AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  add_test(NAME cli_servers COMMAND Python3::Interpreter -B
           ${PROJECT_SOURCE_DIR}/tests/cli/servers_test.py $<TARGET_FILE:acdream> ${reference_dir})
endif()
