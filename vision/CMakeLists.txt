umpire_library(umpire_vision)
target_link_libraries(umpire_vision PUBLIC umpire_calibration Threads::Threads
                      PRIVATE PkgConfig::FFmpeg PkgConfig::Heif PkgConfig::Pdf)
