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
