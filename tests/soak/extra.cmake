# Random play, judged by geometry that shares no code with the engine's collision.
file(GLOB soak_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
add_library(test_soak STATIC ${soak_sources})
target_include_directories(test_soak PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_soak PUBLIC acdream_internal)
target_link_libraries(test_support PUBLIC test_soak)
