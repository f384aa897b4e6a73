cmake_minimum_required(VERSION 3.21) project(acdream VERSION 0.1.0 LANGUAGES C DESCRIPTION
                                             "Asheron's Call movement and world navigation")

    option(ACDREAM_PROGRAMS "Build the acdream program and the examples" ${
        PROJECT_IS_TOP_LEVEL}) option(ACDREAM_TESTS "Build the tests and the benchmarks" ${
        PROJECT_IS_TOP_LEVEL}) option(ACDREAM_WERROR "Treat warnings as errors" OFF)
        set(ACDREAM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

            if (PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
                set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE) endif() set(CMAKE_C_STANDARD 11)
                    set(CMAKE_C_EXTENSIONS OFF) set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

                        include(cmake / options.cmake) include(cmake / library.cmake)

                            if (PROJECT_IS_TOP_LEVEL) enable_testing() endif() if (ACDREAM_PROGRAMS)
                                add_subdirectory(app) add_subdirectory(examples)
                                    endif() if (ACDREAM_TESTS) find_package(cmocka QUIET)
                                        endif() if (ACDREAM_TESTS AND cmocka_FOUND)
                                            add_subdirectory(tests) add_subdirectory(bench) endif()
