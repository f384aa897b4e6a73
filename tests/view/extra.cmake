if(TARGET acdream_window)
  foreach(name formats pixels game live limits)
    target_link_libraries(view_${name}_test PRIVATE acdream_window)
  endforeach()
  foreach(name play window)
    add_test(NAME view_${name} COMMAND ${CMAKE_CURRENT_LIST_DIR}/${name}_test.sh
             $<TARGET_FILE:acdream> ${CMAKE_CURRENT_BINARY_DIR}/scratch/view_${name})
  endforeach()
  set_tests_properties(view_pixels view_game view_live view_play view_window PROPERTIES
                       SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "LIBGL_ALWAYS_SOFTWARE=1")
endif()
