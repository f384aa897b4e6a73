# Installs the pages of `checkout` in `doc_folder`, laid out as they are there, and with them every
# file that they link to. It runs while installing, so a new link needs no new rule.

cmake_path(ABSOLUTE_PATH doc_folder BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
file(GLOB pages RELATIVE "${checkout}" "${checkout}/docs/*.md")
set(wanted README.md CHANGELOG.md LICENSE docs examples)

foreach(page README.md CHANGELOG.md ${pages})
  file(READ "${checkout}/${page}" text)
  # A bracket would keep CMake from splitting the list of matches.
  string(REPLACE "](" "<link>" text "${text}")
  string(REGEX MATCHALL "<link>[^#:)]+[#)]" links "${text}")
  cmake_path(GET page PARENT_PATH page_folder)
  foreach(link IN LISTS links)
    string(REGEX REPLACE "^<link>(.*).$" "\\1" target "${link}")
    cmake_path(APPEND page_folder "${target}" OUTPUT_VARIABLE target)
    cmake_path(NORMAL_PATH target)
    if(NOT target MATCHES "^(docs|examples)/")
      list(APPEND wanted "${target}")
    endif()
  endforeach()
endforeach()

list(REMOVE_DUPLICATES wanted)
foreach(path IN LISTS wanted)
  cmake_path(GET path PARENT_PATH folder)
  file(INSTALL "${checkout}/${path}" DESTINATION "${doc_folder}/${folder}"
       REGEX "/(__pycache__|examples/csharp/(run|[^/]+/(bin|obj))|examples/CMakeLists.txt)$" EXCLUDE)
endforeach()
