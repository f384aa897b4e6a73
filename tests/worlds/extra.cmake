# Made-up worlds in the real file format, for the tests and the benchmarks.
file(GLOB world_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
list(FILTER world_sources EXCLUDE REGEX "_test\\.c$")
add_library(test_worlds STATIC ${world_sources})
target_include_directories(test_worlds PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_worlds PUBLIC acdream_internal)
target_link_libraries(test_support PUBLIC test_worlds)
