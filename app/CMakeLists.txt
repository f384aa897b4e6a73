option(ACDREAM_WINDOW "Build acdream-view, the window, which needs SDL2 and OpenGL" ON)
if(ACDREAM_WINDOW)
  add_subdirectory(view)
endif()
