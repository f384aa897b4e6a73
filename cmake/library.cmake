# libacdream, shared and static, from one set of objects.

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)

file(GLOB library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.c)
add_library(acdream_objects OBJECT ${library_sources})
target_include_directories(acdream_objects PRIVATE include src)
target_include_directories(acdream_objects SYSTEM PRIVATE ${jsmn_folder})
target_compile_definitions(acdream_objects PRIVATE ACD_BUILDING ACD_VERSION="${PROJECT_VERSION}")
target_compile_options(acdream_objects PRIVATE -Wpedantic)
if(NOT WIN32) # mingw's isfinite trips these.
  target_compile_options(acdream_objects PRIVATE -Wdouble-promotion -Wfloat-conversion)
endif()
# Sealing, below, needs machine code in the objects.
target_compile_options(acdream_objects PRIVATE -fno-lto)
target_link_libraries(acdream_objects PRIVATE ZLIB::ZLIB)
set_target_properties(acdream_objects PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
                      C_VISIBILITY_PRESET hidden INTERPROCEDURAL_OPTIMIZATION OFF)

# The step is compiled as one unit, so that it is inlined across its files. That gives what
# link-time optimisation would, and leaves ordinary objects in the static library.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set(step_sources math/frame math/trig world/cell motion/sequence body/events body/step
      body/unstick physics/bsp physics/collide physics/collide_mesh physics/gather physics/inside
      physics/move physics/mover physics/nearby physics/resolve physics/slide physics/fast_move
      physics/fast_move_clear physics/sweep)
  list(TRANSFORM step_sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1.c")
  set_source_files_properties(${step_sources} PROPERTIES UNITY_GROUP step)
  set_target_properties(acdream_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()

# The static library is one object, in which every name but the acd_ ones is local, so that none
# can clash with a program's own. Apple's linker does that unasked.
set(sealed ${PROJECT_BINARY_DIR}/sealed/acdream$<CONFIG>${CMAKE_C_OUTPUT_EXTENSION})
set(hide_names COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=acd_* ${sealed})
if(APPLE)
  set(hide_names "")
elseif(WIN32)
  # That section would make a program export the library's functions.
  list(APPEND hide_names --remove-section=.drectve)
else()
  # A linker could drop a group as a duplicate, from under names that are now local.
  list(APPEND hide_names --remove-section=.group)
endif()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/sealed)
add_custom_command(OUTPUT ${sealed}
                   COMMAND ${CMAKE_LINKER} -r -o ${sealed} $<TARGET_OBJECTS:acdream_objects>
                   ${hide_names}
                   DEPENDS acdream_objects $<TARGET_OBJECTS:acdream_objects>
                   COMMAND_EXPAND_LISTS VERBATIM)

add_library(acdream_shared SHARED $<TARGET_OBJECTS:acdream_objects>)
add_library(acdream_static STATIC ${sealed})
add_library(acdream_unsealed STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:acdream_objects>)
foreach(library acdream_shared acdream_static acdream_unsealed)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE ZLIB::ZLIB ${system_libraries}
                        PUBLIC $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
endforeach()
set_target_properties(acdream_static PROPERTIES OUTPUT_NAME acdream EXPORT_NAME static
                      LINKER_LANGUAGE C)
set_target_properties(acdream_shared PROPERTIES OUTPUT_NAME acdream EXPORT_NAME acdream
                      VERSION ${PROJECT_VERSION} SOVERSION 0)
if(WIN32)
  # acdream.dll, which is what P/Invoke and ctypes look for.
  set_target_properties(acdream_shared PROPERTIES PREFIX "")
endif()
add_library(acdream::acdream ALIAS acdream_shared)
add_library(acdream::static ALIAS acdream_static)

# The library with its private headers and names in reach, for the window, tests and benchmarks.
add_library(acdream_internal INTERFACE)
target_include_directories(acdream_internal INTERFACE src)
target_link_libraries(acdream_internal INTERFACE acdream_unsealed ZLIB::ZLIB ${system_libraries})
