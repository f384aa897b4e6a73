find_package(Python3 3.9 COMPONENTS Interpreter)
# The headers are the same in every build, so the plain one checks them.
if(NOT Python3_FOUND OR ACDREAM_SANITIZE OR CMAKE_CROSSCOMPILING OR WIN32)
  return()
endif()

function(add_api_test name script)
  add_test(NAME api_${name}
           COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/api/${script} ${ARGN})
  set_tests_properties(api_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

find_program(ACDREAM_CLANG clang)
if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND ACDREAM_CLANG)
  find_program(ACDREAM_WINDOWS_CC x86_64-w64-mingw32-gcc)
  find_program(ACDREAM_ARM_CC aarch64-linux-gnu-gcc)
  set(api_compilers ${CMAKE_C_COMPILER} ${ACDREAM_WINDOWS_CC} ${ACDREAM_ARM_CC})
  list(FILTER api_compilers EXCLUDE REGEX "-NOTFOUND$")
  list(TRANSFORM api_compilers PREPEND --compiler=)
  add_api_test(record record.py ${api_compilers})
  add_api_test(record_check record_test.py)
  add_api_test(reference reference_test.py)
endif()
