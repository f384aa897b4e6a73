# Bots and the test server in one process, for the tests and the benchmark.
target_sources(test_support PRIVATE ${CMAKE_CURRENT_LIST_DIR}/fleet.c)
