add_library(test_moves STATIC ${CMAKE_CURRENT_LIST_DIR}/trials.c)
target_include_directories(test_moves PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_moves PUBLIC test_routes acdream_internal)
target_link_libraries(test_support PUBLIC test_moves)
