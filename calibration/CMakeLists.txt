find_package(Ceres REQUIRED)
pkg_check_modules(LensYaml REQUIRED IMPORTED_TARGET yaml-cpp)

umpire_library(umpire_calibration)
target_link_libraries(umpire_calibration PUBLIC umpire_rules OpenCVModules
                      PRIVATE Ceres::ceres PkgConfig::LensYaml PkgConfig::Pdf)
