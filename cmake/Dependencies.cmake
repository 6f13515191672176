find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)

pkg_check_modules(Geos REQUIRED IMPORTED_TARGET geos)
pkg_check_modules(Files REQUIRED IMPORTED_TARGET yaml-cpp sqlite3 libzip pugixml libutf8proc gio-2.0 icu-uc icu-i18n)
pkg_check_modules(Pdf REQUIRED IMPORTED_TARGET pangocairo cairo-pdf)
pkg_check_modules(Fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(Gio REQUIRED IMPORTED_TARGET gio-2.0)
pkg_check_modules(Stills REQUIRED IMPORTED_TARGET libheif libturbojpeg libpng libwebp)
pkg_check_modules(Sound REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(Phones REQUIRED IMPORTED_TARGET cpp-httplib qrcodegencpp)
pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET
                  libavformat libavcodec libavdevice libavutil libswscale)

# libcsv has no pkg-config file, and conda-forge lacks it. Its header is copied so that a conda build
# can use the system's, without the rest of /usr/include.
find_library(CSV_LIBRARY csv REQUIRED PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu /usr/lib64)
find_file(CSV_HEADER csv.h REQUIRED PATHS /usr/include)
configure_file(${CSV_HEADER} libcsv/csv.h COPYONLY)
add_library(Csv INTERFACE)
target_link_libraries(Csv INTERFACE ${CSV_LIBRARY})
target_include_directories(Csv SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/libcsv)

# From fmt 12, <fmt/core.h> declares fmt::format only on request. Before 11 it is the lighter header.
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()

# ArUco moved into objdetect in OpenCV 4.7, and calib3d was split in 5.0.
find_package(OpenCV REQUIRED)
add_library(OpenCVModules INTERFACE)
target_link_libraries(OpenCVModules INTERFACE opencv_core opencv_imgproc)
if(OpenCV_VERSION VERSION_LESS 4.7)
  target_link_libraries(OpenCVModules INTERFACE opencv_calib3d opencv_aruco)
elseif(OpenCV_VERSION VERSION_LESS 5)
  target_link_libraries(OpenCVModules INTERFACE opencv_calib3d opencv_objdetect)
else()
  target_link_libraries(OpenCVModules INTERFACE opencv_geometry opencv_calib opencv_objdetect)
endif()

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
