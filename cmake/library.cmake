# libacdream, static and shared, from one set of objects.

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_path(JSMN_INCLUDE_DIR jsmn.h REQUIRED)

file(GLOB library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.c)
add_library(acdream_objects OBJECT ${library_sources})
target_include_directories(acdream_objects PRIVATE include src ${JSMN_INCLUDE_DIR})
target_compile_definitions(acdream_objects PRIVATE ACD_BUILDING ACD_VERSION="${PROJECT_VERSION}")
target_compile_options(acdream_objects PRIVATE -Wpedantic -Wdouble-promotion -Wfloat-conversion)
target_link_libraries(acdream_objects PRIVATE ZLIB::ZLIB)
set_target_properties(acdream_objects PROPERTIES
                      POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# The step is compiled as one unit, so that it is inlined across its files. That gives what
# link-time optimisation would, and leaves ordinary objects in the static library.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set(step_sources base/frame base/trig world/cell motion/sequence player/step
      physics/bsp physics/collide_cell physics/collide_mesh physics/gather physics/mover
      physics/nearby physics/resolve physics/steps physics/stride physics/sweep)
  list(TRANSFORM step_sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1.c")
  set_source_files_properties(${step_sources} PROPERTIES UNITY_GROUP step)
  set_target_properties(acdream_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()

add_library(acdream_static STATIC $<TARGET_OBJECTS:acdream_objects>)
add_library(acdream_shared SHARED $<TARGET_OBJECTS:acdream_objects>)
foreach(library acdream_static acdream_shared)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE ZLIB::ZLIB Threads::Threads PUBLIC m)
  if(WIN32)
    target_link_libraries(${library} PRIVATE ws2_32)
  endif()
  set_target_properties(${library} PROPERTIES OUTPUT_NAME acdream)
endforeach()
set_target_properties(acdream_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

# The library with its private headers in reach, for tests and benchmarks.
add_library(acdream_internal INTERFACE)
target_include_directories(acdream_internal INTERFACE src)
target_link_libraries(acdream_internal INTERFACE acdream_static ZLIB::ZLIB Threads::Threads)
