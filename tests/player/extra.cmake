target_link_options(player_allocation_test PRIVATE
  "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc")
