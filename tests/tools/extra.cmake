find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME tools_layers COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/layers_test.py)
endif()
