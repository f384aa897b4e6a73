target_link_options(body_allocation_test PRIVATE
  "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc")
