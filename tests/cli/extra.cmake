foreach(test cli_commands cli_routes)
  if(TARGET acdream)
    target_compile_definitions(${test}_test PRIVATE PROGRAM="$<TARGET_FILE:acdream>")
    add_dependencies(${test}_test acdream)
  else()
    target_compile_definitions(${test}_test PRIVATE PROGRAM="")
    set_tests_properties(${test} PROPERTIES DISABLED ON)
  endif()
endforeach()

find_package(Python3 COMPONENTS Interpreter)
if(TARGET acdream AND Python3_FOUND AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  foreach(test audit input map output world)
    add_test(NAME cli_${test} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/${test}_test.py
                                      $<TARGET_FILE:acdream>)
  endforeach()
  add_test(NAME cli_database COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/database_test.py
                                     $<TARGET_FILE:acdream> ${ACDREAM_PUBLIC_DATA})
  set_tests_properties(cli_map cli_database PROPERTIES SKIP_RETURN_CODE 77)
  foreach(test files interrupt vtank)
    add_test(NAME cli_${test} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/${test}_test.py
                                      $<TARGET_FILE:acdream> ${reference_dir}/rough/flawed)
  endforeach()
endif()
