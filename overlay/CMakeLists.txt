umpire_library(umpire_overlay)
target_link_libraries(umpire_overlay PUBLIC umpire_session DearImGui
                      PRIVATE glfw OpenGL::GL PkgConfig::Fontconfig PkgConfig::Gio
                              PkgConfig::Sound PkgConfig::Phones nlohmann_json::nlohmann_json)
umpire_embed(umpire_overlay phones/page overlay/phones/page_files.h umpire::overlay::phones::PageFiles)
# An object of its own, so that a program can link other definitions in its place.
set_property(SOURCE ${PROJECT_SOURCE_DIR}/overlay/toolkit/annotations.cpp
             PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
