umpire_library(umpire_overlay)
target_link_libraries(umpire_overlay PUBLIC umpire_session DearImGui
                      PRIVATE glfw OpenGL::GL PkgConfig::Fontconfig PkgConfig::Gio
                              PkgConfig::Sound PkgConfig::Phones nlohmann_json::nlohmann_json)
include(phones/PageFiles.cmake)
# An object of its own, so that a program can link other definitions in its place.
set_property(SOURCE ${PROJECT_SOURCE_DIR}/overlay/toolkit/annotations.cpp
             PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
