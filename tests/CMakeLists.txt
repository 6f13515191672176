find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)
set(folders rules record calibration vision session overlay)
# The tests of the whole program drive it from outside, which a build for Windows cannot do in Wine.
if(NOT WIN32)
  list(APPEND folders app)
  add_subdirectory(manual)
  add_subdirectory(phones)
  add_test(NAME Layering COMMAND ${UMPIRE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/layering/check_layering.py
                                 ${PROJECT_SOURCE_DIR})
endif()

# One test program a folder, named test_FOLDER. Test code is not optimised, to keep the build short.
foreach(folder ${folders})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX ${UMPIRE_OTHER_SYSTEMS})
  if(sources)
    add_executable(test_${folder} ${sources})
    target_compile_options(test_${folder} PRIVATE -O0)
    umpire_compile_by_folder(test_${folder})
    target_link_libraries(test_${folder} PRIVATE umpire_${folder} test_support umpire_platform GTest::gmock_main
                                                 nlohmann_json::nlohmann_json)
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${folder} TIMEOUT 600)
    # A folder whose tests need more says so here.
    include(${folder}/Needs.cmake OPTIONAL)
  endif()
endforeach()

if(WIN32)
  return()
endif()

find_package(benchmark REQUIRED)
# One benchmark program a file, named bench_FILE. The target `benchmarks` builds them all.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS benchmarks/*.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE test_support benchmark::benchmark)
  include(benchmarks/${name}.cmake)
  add_dependencies(benchmarks bench_${name})
endforeach()

include(fuzz/Fuzzers.cmake OPTIONAL)
