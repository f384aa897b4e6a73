# `make bench` builds all of these, and runs each that is called bench_NAME.
add_custom_target(benchmarks)
cmake_language(DEFER CALL add_all_to_benchmarks)
function(add_all_to_benchmarks)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets benchmarks)
  add_dependencies(benchmarks ${targets})
endfunction()

if(UNIX)
  add_subdirectory(suite)
  add_dependencies(benchmarks bench_suite)
endif()

add_executable(make_world make_world.c)
target_link_libraries(make_world PRIVATE test_worlds)
target_compile_definitions(make_world PRIVATE DEMO_DIR="${PROJECT_SOURCE_DIR}/data/demo")

if(TARGET acdream_window)
  add_executable(bench_window window.c)
  target_link_libraries(bench_window PRIVATE acdream_window)
endif()

add_executable(soak soak.c)
target_link_libraries(soak PRIVATE test_soak)
target_compile_definitions(soak PRIVATE DEMO_DIR="${PROJECT_SOURCE_DIR}/data/demo")

if(NOT WIN32)
  add_executable(bench_clients clients.c)
  target_link_libraries(bench_clients PRIVATE test_server)
endif()

add_executable(bench_routes routes.c)
target_link_libraries(bench_routes PRIVATE test_routes)
target_compile_definitions(bench_routes PRIVATE DEMO_DIR="${PROJECT_SOURCE_DIR}/data/demo")

# Only this comparison needs C++ and librecast-dev.
option(ACDREAM_RECAST "Build the benchmark beside Recast and Detour" OFF)
if(ACDREAM_RECAST)
  enable_language(CXX)
  find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
  find_library(RECAST_LIBRARY Recast REQUIRED)
  find_library(DETOUR_LIBRARY Detour REQUIRED)
  add_executable(bench_recast routes_recast.c recast.cpp)
  target_include_directories(bench_recast SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
  target_link_libraries(bench_recast PRIVATE test_routes ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
  target_compile_definitions(bench_recast PRIVATE DEMO_DIR="${PROJECT_SOURCE_DIR}/data/demo")
endif()

# It asks glibc for the size of the heap.
include(CheckSymbolExists)
check_symbol_exists(mallinfo2 malloc.h HAVE_MALLINFO2)
if(HAVE_MALLINFO2)
  add_executable(bench_streaming streaming.c)
  target_link_libraries(bench_streaming PRIVATE acdream_static)
endif()
