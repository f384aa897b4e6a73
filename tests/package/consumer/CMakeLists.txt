# Someone else's project. It finds an installed acdream, or with GIT_URL fetches and builds one.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(GIT_URL)
  # Names and flags that must not trouble acdream.
  foreach(name acdream programs app_shared example_walk test_support)
    add_custom_target(${name})
  endforeach()
  string(APPEND CMAKE_C_FLAGS " -ffast-math -ffp-contract=fast")
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
  set(CMAKE_UNITY_BUILD ON)

  include(FetchContent)
  FetchContent_Declare(acdream GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_TAG})
  FetchContent_MakeAvailable(acdream)
else()
  find_package(acdream 0.1 REQUIRED)
endif()

foreach(library acdream static)
  add_executable(walk_${library} walk.c own_names.c)
  target_link_libraries(walk_${library} PRIVATE acdream::${library})
  add_executable(replay_${library} replay.c)
  target_link_libraries(replay_${library} PRIVATE acdream::${library})
endforeach()
