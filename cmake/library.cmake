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

add_library(acdream_static STATIC $<TARGET_OBJECTS:acdream_objects>)
add_library(acdream_shared SHARED $<TARGET_OBJECTS:acdream_objects>)
foreach(library acdream_static acdream_shared)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE ZLIB::ZLIB Threads::Threads PUBLIC m)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME acdream)
endforeach()
set_target_properties(acdream_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

# The library with its private headers in reach, for tests and benchmarks.
add_library(acdream_internal INTERFACE)
target_include_directories(acdream_internal INTERFACE src)
target_link_libraries(acdream_internal INTERFACE acdream_static ZLIB::ZLIB Threads::Threads)
