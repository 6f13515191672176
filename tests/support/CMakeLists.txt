umpire_library(test_support)
target_link_libraries(test_support PUBLIC umpire_calibration)
set_property(SOURCE paths.cpp PROPERTY COMPILE_DEFINITIONS
             UMPIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" UMPIRE_BINARY_DIR="${PROJECT_BINARY_DIR}")
# The tests make and read pictures with codecs other than the program's own.
target_link_libraries(test_support PUBLIC opencv_imgcodecs)
