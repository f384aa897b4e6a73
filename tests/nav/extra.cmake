set(here ${CMAKE_CURRENT_LIST_DIR})
add_library(test_routes STATIC ${here}/lattice.c ${here}/pairs.c ${here}/tally.c)
target_include_directories(test_routes PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_routes PUBLIC acdream_internal)

target_link_libraries(nav_route_test PRIVATE test_routes)
target_link_libraries(nav_follower_test PRIVATE test_routes)
target_link_libraries(nav_real_human_test PRIVATE test_routes)

if(TARGET app_shared)
  add_executable(route_survey ${here}/route_survey.c)
  target_link_libraries(route_survey PRIVATE test_routes test_support app_shared)
endif()
