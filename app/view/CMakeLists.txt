# acdream-view, the window. It is a program of its own so that acdream needs no graphics library.

find_package(PkgConfig REQUIRED)
pkg_check_modules(WINDOW IMPORTED_TARGET sdl2 epoxy imgui)
if(NOT WINDOW_FOUND)
  message(FATAL_ERROR "The window needs SDL2, epoxy and Dear ImGui. Install them, or leave it out "
                      "with -DACDREAM_WINDOW=OFF.")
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

# All but `main`, for the tests and the benchmark too.
file(GLOB view_sources CONFIGURE_DEPENDS */*.c ui/*.cpp)
add_library(acdream_window STATIC ${view_sources} choice.c launch.c)
target_include_directories(acdream_window PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(acdream_window PUBLIC app_shared acdream_internal PkgConfig::WINDOW)
target_compile_features(acdream_window PRIVATE cxx_std_11)
target_compile_options(acdream_window PRIVATE
                       "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")

# Debian has stb as a library. Elsewhere it is only headers.
find_library(STB_LIBRARY stb)
target_include_directories(acdream_window SYSTEM PUBLIC ${STB_INCLUDE_DIR})
if(STB_LIBRARY)
  target_link_libraries(acdream_window PUBLIC ${STB_LIBRARY})
else()
  file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image_write.h>
#include <stb_truetype.h>
]])
  target_sources(acdream_window PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
endif()

if(WIN32)
  # A console program that starts at its own wmain, and not at SDL's WinMain.
  get_target_property(libraries PkgConfig::WINDOW INTERFACE_LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX "SDL2main|mingw32\\.")
  set_target_properties(PkgConfig::WINDOW PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}"
                        INTERFACE_LINK_OPTIONS "" INTERFACE_COMPILE_OPTIONS -DSDL_MAIN_HANDLED)
endif()

add_executable(acdream-view main.c)
target_link_libraries(acdream-view PRIVATE acdream_window)
set_target_properties(acdream-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
