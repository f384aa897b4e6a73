# These need a linker that can send the library's allocations to refusal.c.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_sources(memory_exhaustion_test PRIVATE ${CMAKE_CURRENT_LIST_DIR}/refusal.c
                 ${CMAKE_CURRENT_LIST_DIR}/../protocol/recordings.c)
  foreach(name malloc calloc realloc free arena_alloc arena_copy arena_text pthread_create)
    target_link_options(memory_exhaustion_test PRIVATE LINKER:--wrap=${name})
  endforeach()
else()
  set_target_properties(memory_exhaustion_test PROPERTIES EXCLUDE_FROM_ALL ON)
  set_tests_properties(memory_exhaustion PROPERTIES DISABLED ON)
endif()
