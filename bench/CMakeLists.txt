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

# It asks glibc for the size of the heap.
include(CheckSymbolExists)
check_symbol_exists(mallinfo2 malloc.h HAVE_MALLINFO2)
if(HAVE_MALLINFO2)
  add_executable(bench_streaming streaming.c)
  target_link_libraries(bench_streaming PRIVATE acdream_static)
endif()
