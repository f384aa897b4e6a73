target_link_options(body_allocation_test PRIVATE
  "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc")

# The determinism test with only the layers that it needs. .ci/run builds it with several compilers.
set(step_layers base math os format dat geometry world physics motion body crowd)
list(TRANSFORM step_layers REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
file(GLOB step_layer_sources CONFIGURE_DEPENDS ${step_layers})
add_executable(determinism_alone EXCLUDE_FROM_ALL body/determinism_test.c support/test.c
               worlds/herd.c ${step_layer_sources})
foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
  set_property(TARGET determinism_alone PROPERTY ${property}
               $<TARGET_PROPERTY:acdream_objects,${property}>
               $<TARGET_PROPERTY:test_support,${property}>)
endforeach()
target_include_directories(determinism_alone SYSTEM PRIVATE ${jsmn_folder})
target_link_libraries(determinism_alone PRIVATE ${CMOCKA_LIBRARIES} ZLIB::ZLIB ${system_libraries} m)
