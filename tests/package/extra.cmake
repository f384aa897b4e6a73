# A sanitized library links only into sanitized programs.
if(ACDREAM_INSTALL AND TARGET acdream AND CMAKE_SYSTEM_NAME STREQUAL Linux
   AND NOT ACDREAM_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "coverage|profile")
  add_test(NAME package_install
           COMMAND ${CMAKE_CURRENT_LIST_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
endif()
