set(reference_dir ${PROJECT_BINARY_DIR}/reference)
foreach(archive data/reference.tar.xz data/rough.tar.xz)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${archive})
  file(ARCHIVE_EXTRACT INPUT ${CMAKE_CURRENT_SOURCE_DIR}/${archive} DESTINATION ${reference_dir})
endforeach()

set(ACDREAM_PUBLIC_DATA ${PROJECT_SOURCE_DIR}/../shared/public CACHE PATH
    "Samples of the game's own data, which cannot be shipped; their tests skip without it")

# The tests spend their time in the library, so their own code is best compiled quickly.
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC acdream_internal ${CMOCKA_LIBRARIES})
target_compile_definitions(test_support PUBLIC
  DEMO_DIR="${PROJECT_SOURCE_DIR}/data/demo"
  REFERENCE_DIR="${reference_dir}"
  ROUGH_DIR="${reference_dir}/rough"
  FAULTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/data/faults"
  RELEASED_DIR="${CMAKE_CURRENT_SOURCE_DIR}/data/released"
  PUBLIC_DIR="${ACDREAM_PUBLIC_DATA}"
  SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}/scratch")
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scratch)

# Each MODULE/NAME_test.c is one program, and one test called MODULE_NAME.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
if(NOT TARGET acdream_window)
  list(FILTER test_sources EXCLUDE REGEX "^view/")
endif()
foreach(source ${test_sources})
  string(REGEX REPLACE "(.*)/(.*)_test.c" "\\1_\\2" name ${source})
  add_executable(${name}_test ${source})
  target_link_libraries(${name}_test PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

# A module whose tests need more says so in its own extra.cmake.
file(GLOB extras CONFIGURE_DEPENDS */extra.cmake)
foreach(extra ${extras})
  include(${extra})
endforeach()
