umpire_library(umpire_overlay)
target_link_libraries(umpire_overlay PUBLIC umpire_session DearImGui
                      PRIVATE glfw OpenGL::GL PkgConfig::Fontconfig)
