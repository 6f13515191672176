umpire_library(umpire_overlay)
target_link_libraries(umpire_overlay PUBLIC umpire_vision umpire_record
                      PRIVATE DearImGui glfw OpenGL::GL PkgConfig::Fontconfig)
