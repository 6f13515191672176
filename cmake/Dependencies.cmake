find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Ceres REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)

pkg_check_modules(Geos REQUIRED IMPORTED_TARGET geos)
pkg_check_modules(Files REQUIRED IMPORTED_TARGET yaml-cpp sqlite3 libzip pugixml libutf8proc)
pkg_check_modules(Pdf REQUIRED IMPORTED_TARGET pangocairo cairo-pdf)
pkg_check_modules(Fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(Heif REQUIRED IMPORTED_TARGET libheif)
pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET
                  libavformat libavcodec libavdevice libavutil libswscale)

# ArUco moved from its own module into objdetect in OpenCV 4.7.
find_package(OpenCV 4.6 REQUIRED)
add_library(OpenCVModules INTERFACE)
target_link_libraries(OpenCVModules INTERFACE
  opencv_core opencv_imgproc opencv_imgcodecs opencv_calib3d
  $<IF:$<VERSION_LESS:${OpenCV_VERSION},4.7>,opencv_aruco,opencv_objdetect>)

# Debian describes Dear ImGui to pkg-config, and conda-forge to CMake.
add_library(DearImGui INTERFACE)
find_package(imgui CONFIG QUIET)
if(imgui_FOUND)
  target_link_libraries(DearImGui INTERFACE imgui::imgui)
else()
  pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET imgui)
  target_link_libraries(DearImGui INTERFACE PkgConfig::ImGui ${CMAKE_DL_LIBS})
  target_include_directories(DearImGui SYSTEM INTERFACE ${ImGui_INCLUDEDIR}/backends)
endif()
