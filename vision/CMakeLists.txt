pkg_check_modules(Exif REQUIRED IMPORTED_TARGET libexif)

umpire_library(umpire_vision)
target_link_libraries(umpire_vision PUBLIC umpire_calibration umpire_platform
                      PRIVATE PkgConfig::Exif PkgConfig::FFmpeg PkgConfig::Stills PkgConfig::Pdf)

# The pixel loops are written for the compiler to turn into vector code.
if(NOT MSVC)
  set_source_files_properties(markers/patch.cpp markers/pattern_model.cpp markers/ring_score.cpp
                              markers/codebook.cpp markers/ring_probe.cpp markers/ring_search.cpp
                              sources/pixel_loops.cpp
                              tracking/observer/background_model.cpp tracking/observer/cell_image.cpp
                              tracking/observer/illumination_field.cpp tracking/observer/rectify.cpp
    PROPERTIES
    COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-trapping-math;-fno-math-errno;-ffp-contract=fast"
    SKIP_UNITY_BUILD_INCLUSION ON)
endif()

if(UMPIRE_SANITIZE MATCHES "thread")
  target_sources(umpire_vision INTERFACE ${PROJECT_SOURCE_DIR}/tests/sanitizers/no_opencv_threads.cpp)
endif()
