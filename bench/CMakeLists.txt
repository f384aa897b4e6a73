add_executable(make_world make_world.c)
target_link_libraries(make_world PRIVATE test_support)
add_executable(soak soak.c)
target_link_libraries(soak PRIVATE test_support)
add_executable(python_crowd python_crowd.c)
target_link_libraries(python_crowd PRIVATE acdream::acdream)
if(NOT UNIX)
  return()
endif()

file(ARCHIVE_EXTRACT INPUT ${CMAKE_CURRENT_SOURCE_DIR}/indoors.tar.xz
     DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
add_executable(bench_suite suite/bots.c suite/clients.c suite/crowds.c suite/csharp.c
               suite/heavy.c suite/listing.c suite/main.c suite/moves.c
               suite/routes.c suite/soup.c suite/streaming.c suite/suite.c suite/traces.c suite/travel.c
               suite/worlds.c)
target_link_libraries(bench_suite PRIVATE test_support)
add_dependencies(bench_suite acdream_shared) # For C#.
target_compile_definitions(bench_suite PRIVATE
  BUILD_DIR="${PROJECT_BINARY_DIR}"
  CSHARP_BENCH="${CMAKE_CURRENT_SOURCE_DIR}/csharp/run"
  WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  PLAYERS_FILES_DIR="${PROJECT_BINARY_DIR}/players-routes"
  COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")

# A part that needs more is built where that is to be had.
if(TARGET acdream_window)
  target_sources(bench_suite PRIVATE suite/window.c)
  target_compile_definitions(bench_suite PRIVATE HAVE_WINDOW)
  target_link_libraries(bench_suite PRIVATE acdream_window)
  target_link_options(bench_suite PRIVATE LINKER:--wrap=block_build,--wrap=pthread_cond_wait)
endif()

# The two peers are C++.
include(CheckLanguage)
check_language(CXX)
function(add_peer name headers)
  string(TOUPPER ${name} capitals)
  target_sources(bench_suite PRIVATE suite/${name}.c suite/${name}_peer.cpp)
  target_compile_definitions(bench_suite PRIVATE HAVE_${capitals})
  target_include_directories(bench_suite SYSTEM PRIVATE ${headers})
  target_link_libraries(bench_suite PRIVATE ${ARGN})
endfunction()
if(CMAKE_CXX_COMPILER AND NOT ACDREAM_SANITIZE)
  enable_language(CXX)
  target_compile_features(bench_suite PRIVATE cxx_std_14)
  find_package(Bullet QUIET)
  if(BULLET_FOUND)
    add_peer(bullet "${BULLET_INCLUDE_DIRS}" ${BULLET_LIBRARIES})
  endif()
  find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
  find_library(RECAST_LIBRARY Recast)
  find_library(DETOUR_LIBRARY Detour)
  find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
  if(RECAST_INCLUDE_DIR AND RECAST_LIBRARY AND DETOUR_LIBRARY AND DETOUR_CROWD_LIBRARY)
    add_peer(chase ${RECAST_INCLUDE_DIR} ${DETOUR_CROWD_LIBRARY})
    add_peer(sight ${RECAST_INCLUDE_DIR})
    add_peer(recast ${RECAST_INCLUDE_DIR} ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
  endif()
endif()
