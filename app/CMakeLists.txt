# What the two programs share. Like the command line, it sees only the public headers.
file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.c)
add_library(app_shared STATIC ${shared_sources})
target_include_directories(app_shared PUBLIC .)
target_link_libraries(app_shared PUBLIC acdream_static)
target_compile_definitions(app_shared PRIVATE ACDREAM_DEMO_DIR="${PROJECT_SOURCE_DIR}/data/demo")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(acdream ${cli_sources})
target_link_libraries(acdream PRIVATE app_shared)
set_target_properties(acdream PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(ACDREAM_WINDOW "Build acdream-view, the window, which needs SDL2 and OpenGL" ON)
if(ACDREAM_WINDOW)
  add_subdirectory(view)
endif()

add_custom_target(programs)
add_dependencies(programs acdream acdream_shared)
if(TARGET acdream-view)
  add_dependencies(programs acdream-view)
endif()
