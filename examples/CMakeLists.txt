add_executable(example_walk walk.c)
target_link_libraries(example_walk PRIVATE acdream::static)
add_test(NAME example_walk COMMAND example_walk ${PROJECT_SOURCE_DIR}/data/demo)
set_tests_properties(example_walk PROPERTIES PASS_REGULAR_EXPRESSION "entered 0xA9B40100")

# tests/map runs this one.
add_executable(example_map map.c)
target_link_libraries(example_map PRIVATE acdream::static)

add_executable(example_follower follower.c)
target_link_libraries(example_follower PRIVATE acdream::static)
add_test(NAME example_follower COMMAND example_follower ${PROJECT_SOURCE_DIR}/data/demo)
set_tests_properties(example_follower PROPERTIES PASS_REGULAR_EXPRESSION
                     "^[0-2]\\.[0-9] m from Ada, in 0x01430119")

add_executable(example_server server.c)
target_link_libraries(example_server PRIVATE acdream::static)
add_test(NAME example_server COMMAND example_server ${PROJECT_SOURCE_DIR}/data/demo)
set_tests_properties(example_server PROPERTIES PASS_REGULAR_EXPRESSION "monster [0-9]+ gives chase")
