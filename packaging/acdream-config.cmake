# acdream::acdream is the shared library. acdream::static also needs zlib's development files.
if(NOT TARGET ZLIB::ZLIB)
  find_package(ZLIB QUIET)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/acdream-targets.cmake")
