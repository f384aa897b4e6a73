if(TARGET acdream_window)
  foreach(name formats pixels game live limits)
    target_link_libraries(view_${name}_test PRIVATE acdream_window)
  endforeach()
  add_library(view_driver OBJECT view/driver.c)
  target_link_libraries(view_driver PUBLIC test_support acdream_window)
  foreach(name toolkit_begin_frame ui_label ui_paragraph ui_bar ui_button ui_checkbox ui_number
          ui_field ui_list ui_begin_canvas ui_draw_text ui_draw_paragraph)
    target_link_options(view_driver INTERFACE LINKER:--wrap=${name})
  endforeach()
  add_executable(view_pictures EXCLUDE_FROM_ALL view/pictures.c) # For tools/make-pictures.
  foreach(target view_guide_test view_author_test view_pictures)
    target_link_libraries(${target} PRIVATE view_driver)
  endforeach()
  foreach(name play window panels)
    add_test(NAME view_${name} COMMAND ${CMAKE_CURRENT_LIST_DIR}/${name}_test.sh
             $<TARGET_FILE:acdream> ${CMAKE_CURRENT_BINARY_DIR}/scratch/view_${name})
  endforeach()
  set_tests_properties(view_pixels view_game view_live view_play view_window view_panels
                       view_guide view_author PROPERTIES
                       SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "LIBGL_ALWAYS_SOFTWARE=1")
endif()
