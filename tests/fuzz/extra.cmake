# Each NAME_fuzz.c is a libFuzzer program, in a build with clang's address sanitizer. As a test it
# makes a fixed series of mutations of its seeds. tools/fuzz adds guidance by coverage, and time.
if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang OR NOT ACDREAM_SANITIZE MATCHES address)
  return()
endif()

set(fuzz_dir ${CMAKE_CURRENT_LIST_DIR})
add_library(fuzz_support STATIC ${fuzz_dir}/fuzz.c)
target_link_libraries(fuzz_support PUBLIC test_support)
target_link_options(fuzz_support PUBLIC -fsanitize=fuzzer)
add_custom_target(fuzzers)

# add_fuzzer(NAME TEST-RUNS [SOURCE...])
function(add_fuzzer name runs)
  list(TRANSFORM ARGN PREPEND ${fuzz_dir}/)
  add_executable(${name}_fuzz ${fuzz_dir}/${name}_fuzz.c ${ARGN})
  target_compile_options(${name}_fuzz PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  target_link_libraries(${name}_fuzz PRIVATE fuzz_support)
  add_dependencies(fuzzers ${name}_fuzz)
  add_test(NAME fuzz_${name} COMMAND ${fuzz_dir}/seeded-run $<TARGET_FILE:${name}_fuzz> ${runs})
endfunction()

add_fuzzer(container 10000 memory_folder.c)
add_fuzzer(records 3000 memory_folder.c)
foreach(name container records)
  target_link_options(${name}_fuzz PRIVATE
                      LINKER:--wrap=file_map,--wrap=file_unmap,--wrap=file_is_folder,--wrap=file_find)
endforeach()
if(TARGET acdream_window)
  target_compile_definitions(records_fuzz PRIVATE WITH_PICTURES)
  target_link_libraries(records_fuzz PRIVATE acdream_window)
endif()

add_fuzzer(world 200)
target_link_options(world_fuzz PRIVATE LINKER:--wrap=dat_read,--wrap=places_load)

add_fuzzer(packets 1000 pieces.c ../protocol/recordings.c)
add_fuzzer(messages 1000 pieces.c ../protocol/recordings.c)

foreach(name traces scenes sql scripts metas)
  add_fuzzer(${name} 2000 text.c)
  target_link_options(${name}_fuzz PRIVATE LINKER:--wrap=file_open,--wrap=acd_write_file)
endforeach()
target_compile_definitions(traces_fuzz PRIVATE FORMAT_1_DIR="${PROJECT_SOURCE_DIR}/tests/data/format-1")
target_link_options(scripts_fuzz PRIVATE LINKER:--wrap=acd_route_search)
