# Compiler settings for every target of this project.

# Fused multiply-add would change the last bit of results, and so the path of a body.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers
                    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(WIN32)
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
else()
  add_compile_definitions(_POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64)
endif()
if(ACDREAM_WERROR)
  add_compile_options(-Werror)
endif()
if(ACDREAM_SANITIZE)
  add_compile_options(-fsanitize=${ACDREAM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ACDREAM_SANITIZE})
endif()
