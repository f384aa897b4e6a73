find_package(Python3 3.9 COMPONENTS Interpreter)
# Python cannot load a library that was built for a sanitizer, or for another platform.
if(NOT Python3_FOUND OR ACDREAM_SANITIZE OR CMAKE_CROSSCOMPILING OR WIN32 OR NOT TARGET acdream)
  return()
endif()

add_test(NAME python_library
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/run.py
                 $<TARGET_FILE:acdream_shared> $<TARGET_FILE:acdream>
                 $<TARGET_FILE:acdream-test-server>)
add_test(NAME python_install
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/install_test.py
                 $<TARGET_FILE:acdream> $<TARGET_FILE:acdream_shared>)
# The C library spoils memory as it is freed, so that a later use of it shows.
set_tests_properties(python_library python_install PROPERTIES
                     ENVIRONMENT MALLOC_PERTURB_=165 SKIP_RETURN_CODE 77 TIMEOUT 600)
