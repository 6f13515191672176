cmake_minimum_required(VERSION 3.25)
project(Umpire VERSION 0.1.0 DESCRIPTION "A camera-driven umpire for tabletop wargames" LANGUAGES C CXX)

option(UMPIRE_TESTS "Build the tests and benchmarks" OFF)
option(UMPIRE_WERROR "Treat warnings as errors" OFF)
option(UMPIRE_UNITY "Compile the files of each folder as one, which is several times quicker" ON)
set(UMPIRE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

# One library a folder. Each links only to those before it, so the linker holds the layering.
add_subdirectory(rules)
add_subdirectory(platform)
add_subdirectory(record)
add_subdirectory(calibration)
add_subdirectory(vision)
add_subdirectory(session)
add_subdirectory(overlay)
add_subdirectory(app)
include(cmake/Packaging.cmake)

if(UMPIRE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
