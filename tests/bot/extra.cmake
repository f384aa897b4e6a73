# Bots and the test server in one process, for the tests and the benchmark.
target_sources(test_support PRIVATE ${CMAKE_CURRENT_LIST_DIR}/fleet.c)

# Python cannot load a library that was built for a sanitizer, or for another platform.
find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND AND NOT ACDREAM_SANITIZE AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  add_test(NAME bot_python
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/python_test.py
                   $<TARGET_FILE:acdream_shared> $<TARGET_FILE:acdream-test-server>)
  set_tests_properties(bot_python PROPERTIES ENVIRONMENT MALLOC_PERTURB_=165 TIMEOUT 600)
endif()
