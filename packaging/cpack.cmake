# A zip for Windows. Elsewhere two Debian packages, acdream and acdream-view.

set(CPACK_PACKAGE_VENDOR "The acdream developers")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_VERBATIM_VARIABLES ON)
string(TOLOWER "acdream-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(CMAKE_CROSSCOMPILING)
  set(CPACK_GENERATOR TGZ) # The host's dpkg cannot tell what another machine's programs need.
else()
  set(CPACK_GENERATOR DEB)
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME acdream)
set(CPACK_DEBIAN_MAIN_DESCRIPTION
    "The command line, libacdream with its headers, and a small demo world.\nIt has none of the game's data.")
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS fonts-dejavu-core)
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "acdream-view, zlib1g-dev")
file(CONFIGURE OUTPUT shlibs CONTENT "libacdream 0 acdream (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/shlibs)

set(CPACK_DEBIAN_VIEW_PACKAGE_NAME acdream-view)
set(CPACK_DEBIAN_VIEW_DESCRIPTION "The 3D window that `acdream play` starts.")
# OpenGL is loaded by name, where dpkg cannot see it.
set(CPACK_DEBIAN_VIEW_PACKAGE_DEPENDS "acdream (= ${PROJECT_VERSION}), libgl1, libegl1")

include(CPack)
