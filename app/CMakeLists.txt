find_file(ACDREAM_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF CMAKE_FIND_ROOT_PATH_BOTH
          DOC "The TrueType font of maps and the window; without one they use a plain built-in face")

# The programs find their files relative to themselves, as built and as installed.
set(built_resources share/acdream)
file(RELATIVE_PATH installed_resources ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/acdream)
file(GLOB demo_files RELATIVE ${PROJECT_SOURCE_DIR}/data ${PROJECT_SOURCE_DIR}/data/demo/*)
foreach(name ${demo_files})
  configure_file(${PROJECT_SOURCE_DIR}/data/${name} ${PROJECT_BINARY_DIR}/${built_resources}/${name}
                 COPYONLY)
endforeach()
set(system_font "")
if(ACDREAM_FONT AND WIN32)
  configure_file(${ACDREAM_FONT} ${PROJECT_BINARY_DIR}/${built_resources}/font.ttf COPYONLY)
elseif(ACDREAM_FONT)
  set(system_font ${ACDREAM_FONT})
endif()

# What the two programs share. They use the library's plumbing too: see tools/check-layers.
file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.c)
add_library(app_shared STATIC ${shared_sources})
target_include_directories(app_shared PUBLIC .)
target_link_libraries(app_shared PUBLIC acdream_internal)
set_property(SOURCE shared/system.c PROPERTY COMPILE_DEFINITIONS SYSTEM_FONT="${system_font}"
             BUILT_RESOURCES="${built_resources}" INSTALLED_RESOURCES="${installed_resources}")
if(WIN32)
  # Start at wmain, with a stack of 8 MiB as on Linux.
  target_link_options(app_shared INTERFACE -municode LINKER:--stack,8388608)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c cli/*/*.c)
add_executable(acdream ${cli_sources})
target_link_libraries(acdream PRIVATE app_shared)
set_target_properties(acdream PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# For `map`. stb is compiled in, so that the program needs no picture library to start.
find_path(STB_INCLUDE_DIR stb_image_write.h PATHS /usr/include PATH_SUFFIXES stb
          CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT STB_INCLUDE_DIR)
  message(FATAL_ERROR "The acdream program needs stb's headers (Debian: libstb-dev). Install them, "
                      "set STB_INCLUDE_DIR, or build only the library with -DACDREAM_PROGRAMS=OFF.")
endif()
target_include_directories(acdream SYSTEM PRIVATE ${STB_INCLUDE_DIR})
# Its JPEG writer shifts bits out of a signed number, and reads only those that stay.
set_property(SOURCE cli/map/map.c PROPERTY COMPILE_OPTIONS -fno-sanitize=shift-base)

option(ACDREAM_DECODE "Let `acdream decode` read captures, if libpcap is installed" ON)
find_path(PCAP_INCLUDE_DIR pcap/pcap.h)
find_library(PCAP_LIBRARY pcap)
if(ACDREAM_DECODE AND PCAP_INCLUDE_DIR AND PCAP_LIBRARY)
  target_include_directories(acdream PRIVATE ${PCAP_INCLUDE_DIR})
  target_link_libraries(acdream PRIVATE ${PCAP_LIBRARY})
  # Its header uses the BSD names of the integer types.
  set_property(SOURCE cli/decode.c PROPERTY COMPILE_DEFINITIONS ACDREAM_HAS_PCAP _DEFAULT_SOURCE)
endif()

if(ACDREAM_WINDOW)
  add_subdirectory(view)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(programs)
  add_dependencies(programs acdream acdream_shared acdream_static)
  if(TARGET acdream-view)
    add_dependencies(programs acdream-view)
  endif()
endif()
