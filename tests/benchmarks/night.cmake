file(GLOB night_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/night/*.cpp)
target_sources(bench_night PRIVATE ${night_sources})
target_link_libraries(bench_night PRIVATE umpire_vision umpire_record)
umpire_compile_by_folder(bench_night)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/night/pixel_passes.cpp PROPERTIES
                            COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON)
