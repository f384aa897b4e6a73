# What the two programs share. Like the command line, it sees only the public headers.
file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.c)
add_library(app_shared STATIC ${shared_sources})
target_include_directories(app_shared PUBLIC .)
target_link_libraries(app_shared PUBLIC acdream_static)
target_compile_definitions(app_shared PRIVATE ACDREAM_DEMO_DIR="${PROJECT_SOURCE_DIR}/data/demo")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(acdream ${cli_sources})
target_link_libraries(acdream PRIVATE app_shared)
set_target_properties(acdream PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# For `map`. stb is compiled in, so that the program needs no picture library to start.
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_file(ACDREAM_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
          DOC "The TrueType font of maps and the window; without one they use a plain built-in face")
target_include_directories(acdream SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(cli/canvas.c PROPERTIES COMPILE_DEFINITIONS FONT_PATH="${ACDREAM_FONT}")

option(ACDREAM_DECODE "Let `acdream decode` read captures, if libpcap is installed" ON)
find_path(PCAP_INCLUDE_DIR pcap/pcap.h)
find_library(PCAP_LIBRARY pcap)
if(ACDREAM_DECODE AND PCAP_INCLUDE_DIR AND PCAP_LIBRARY)
  target_include_directories(acdream PRIVATE ${PCAP_INCLUDE_DIR})
  target_link_libraries(acdream PRIVATE ${PCAP_LIBRARY})
  # Its header uses the BSD names of the integer types.
  set_source_files_properties(cli/decode.c PROPERTIES
                              COMPILE_DEFINITIONS "ACDREAM_HAS_PCAP;_DEFAULT_SOURCE;_DARWIN_C_SOURCE")
endif()

option(ACDREAM_WINDOW "Build acdream-view, the window, which needs SDL2 and OpenGL" ON)
if(ACDREAM_WINDOW)
  add_subdirectory(view)
endif()

add_custom_target(programs)
add_dependencies(programs acdream acdream_shared)
if(TARGET acdream-view)
  add_dependencies(programs acdream-view)
endif()
