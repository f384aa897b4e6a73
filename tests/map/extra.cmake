find_package(Python3 3.9 COMPONENTS Interpreter)
# Python cannot load a library that was built for a sanitizer, or for another platform.
if(TARGET acdream AND Python3_FOUND AND NOT ACDREAM_SANITIZE AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  add_test(NAME map_examples COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/examples_test.py
                                     $<TARGET_FILE:acdream> $<TARGET_FILE:example_map>)
  set_tests_properties(map_examples PROPERTIES ENVIRONMENT
    "ACDREAM_LIBRARY=$<TARGET_FILE:acdream_shared>;PYTHONPATH=${PROJECT_SOURCE_DIR}/python")
endif()
