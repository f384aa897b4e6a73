# Compiler settings for every target of this project. They follow a parent project's, and so win
# here, and they do not reach the parent's targets.

if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "acdream is built with GCC or Clang; on Windows, with mingw-w64. Other "
                      "compilers can use its DLL. See docs/install.md.")
endif()

# Fused multiply-add would change the last bit of results, and so the path of a body. So would x87.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
# An assertion names its file, which should not tell where it was built.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
  add_compile_options(-msse2 -mfpmath=sse)
endif()
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers
                    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(WIN32)
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _POSIX_THREAD_SAFE_FUNCTIONS)
  add_link_options(-static-libgcc $<$<LINK_LANGUAGE:CXX>:-static-libstdc++>)
else()
  add_compile_definitions(_POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64)
endif()
if(APPLE)
  # There _POSIX_C_SOURCE hides all else, such as _SC_NPROCESSORS_ONLN.
  add_compile_definitions(_DARWIN_C_SOURCE)
endif()
if(ACDREAM_WERROR)
  add_compile_options(-Werror)
endif()
if(ACDREAM_SANITIZE)
  add_compile_options(-fsanitize=${ACDREAM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ACDREAM_SANITIZE})
endif()
