umpire_library(umpire_calibration)
target_link_libraries(umpire_calibration PUBLIC umpire_rules OpenCVModules
                      PRIVATE PkgConfig::Pdf)
