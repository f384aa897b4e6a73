# acdream-view, the window. It is a program of its own so that acdream needs no graphics library.

find_package(PkgConfig REQUIRED)
pkg_check_modules(WINDOW IMPORTED_TARGET sdl2 epoxy stb)
if(NOT WINDOW_FOUND)
  message(FATAL_ERROR "The window needs SDL2, epoxy and stb. Install them, or leave it out with "
                      "-DACDREAM_WINDOW=OFF.")
endif()

# Each shaders/NAME.glsl becomes the string NAME_glsl.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(shader_strings "")
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME_WE)
  file(READ ${shader} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(APPEND shader_strings "static const char ${name}_glsl[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT shaders.h CONTENT "${shader_strings}")

# All but the command line, for the tests and the benchmark too.
file(GLOB view_sources CONFIGURE_DEPENDS common.c */*.c)
add_library(acdream_window STATIC ${view_sources})
target_include_directories(acdream_window PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(acdream_window PUBLIC app_shared acdream_internal PkgConfig::WINDOW)

add_executable(acdream-view main.c launch.c)
target_link_libraries(acdream-view PRIVATE acdream_window)
set_target_properties(acdream-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
