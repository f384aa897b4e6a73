# The window's half of the tests of limits.
if(TARGET acdream_window)
  target_link_libraries(view_limits_test PRIVATE acdream_window)
endif()
