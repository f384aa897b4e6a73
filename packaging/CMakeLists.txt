# What `cmake --install` and CPack put where. No installed file names the prefix, so the tree can be
# moved. The window is a component of its own, so that a server needs no graphics libraries.

include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

install(TARGETS acdream_shared acdream_static EXPORT acdream
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/acdream TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/data/demo DESTINATION ${CMAKE_INSTALL_DATADIR}/acdream)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/acdream)
write_basic_package_version_file(acdream-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT acdream NAMESPACE acdream:: FILE acdream-targets.cmake DESTINATION ${package_folder})
install(FILES acdream-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/acdream-config-version.cmake
        DESTINATION ${package_folder})

set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_includes ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_to_data ${pc_folder} ${CMAKE_INSTALL_FULL_DATADIR})
list(TRANSFORM system_libraries REPLACE "^([^-].*)" "-l\\1" OUTPUT_VARIABLE pc_libraries)
list(JOIN pc_libraries " " pc_libraries)
configure_file(acdream.pc.in acdream.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/acdream.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/acdream)
install(FILES NOTICES.txt DESTINATION ${doc_folder})
# Those of the libraries that tools/windows-libraries has built.
if(ACDREAM_PROGRAMS AND EXISTS ${PROJECT_BINARY_DIR}/sysroot/licences)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/sysroot/licences DESTINATION ${doc_folder})
endif()
install(CODE "set(checkout [[${PROJECT_SOURCE_DIR}]])
              set(doc_folder [[${doc_folder}]])
              include([[${CMAKE_CURRENT_SOURCE_DIR}/install-docs.cmake]])")

if(ACDREAM_PROGRAMS)
  install(TARGETS acdream)
endif()
if(TARGET acdream-view)
  install(TARGETS acdream-view COMPONENT view)
endif()

if(ACDREAM_PROGRAMS AND WIN32 AND ACDREAM_FONT)
  install(FILES ${PROJECT_BINARY_DIR}/share/acdream/font.ttf
          DESTINATION ${CMAKE_INSTALL_DATADIR}/acdream)
elseif(ACDREAM_PROGRAMS AND NOT WIN32)
  install(FILES completion.bash RENAME acdream
          DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
  # The manual page is the program's own help, so it is made when the program can be run.
  if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    set(manual ${CMAKE_CURRENT_BINARY_DIR}/acdream.1)
    add_custom_command(OUTPUT ${manual} DEPENDS acdream make-manual VERBATIM
                       COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/make-manual ${manual}
                               ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:acdream>)
    add_custom_target(acdream_manual ALL DEPENDS ${manual})
    install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    if(PROJECT_IS_TOP_LEVEL)
      add_dependencies(programs acdream_manual)
    endif()
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cpack.cmake)
endif()
