# All that the library needs. Gives ZLIB::ZLIB, jsmn_folder and system_libraries.

if(NOT TARGET ZLIB::ZLIB)
  if(WIN32)
    # Linked in, so that acdream.exe and acdream.dll need only Windows' own DLLs.
    find_library(ZLIB_LIBRARY libz.a)
  endif()
  find_package(ZLIB QUIET)
endif()
if(NOT TARGET ZLIB::ZLIB)
  message(FATAL_ERROR "acdream needs zlib (Debian: zlib1g-dev). Install it, or set ZLIB_ROOT.")
endif()

find_path(JSMN_INCLUDE_DIR jsmn.h PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT EXISTS "${JSMN_INCLUDE_DIR}/jsmn.h")
  message(FATAL_ERROR "acdream needs jsmn.h, the one-file JSON parser (Debian: libjsmn-dev). "
                      "Install it, or set JSMN_INCLUDE_DIR to the folder that holds it.")
endif()
# A copy, so that a cross build does not see the rest of the host's headers.
set(jsmn_folder ${PROJECT_BINARY_DIR}/jsmn)
configure_file(${JSMN_INCLUDE_DIR}/jsmn.h ${jsmn_folder}/jsmn.h COPYONLY)

if(WIN32)
  # Linked in too, for the same reason as zlib.
  set(system_libraries ws2_32 -l:libwinpthread.a)
else()
  find_package(Threads REQUIRED)
  set(system_libraries ${CMAKE_THREAD_LIBS_INIT})
endif()
