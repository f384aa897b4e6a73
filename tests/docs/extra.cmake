find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME docs_links COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/links_test.py
                                   ${PROJECT_SOURCE_DIR})
endif()

# Examples are linked with plain flags, which a sanitized library cannot be.
if(TARGET acdream AND Python3_FOUND AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32
   AND NOT ACDREAM_SANITIZE)
  add_test(NAME docs_examples
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/examples_test.py
                   $<TARGET_FILE:acdream> $<TARGET_FILE:acdream_static>
                   $<TARGET_FILE:acdream_shared> ${CMAKE_C_COMPILER} ${reference_dir})
endif()
