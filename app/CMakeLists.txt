umpire_library(umpire_app)
target_link_libraries(umpire_app PUBLIC umpire_overlay
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::Gio)
set_property(SOURCE command_line.cpp APPEND PROPERTY
             COMPILE_DEFINITIONS UMPIRE_VERSION="${PROJECT_VERSION}")

add_executable(umpire main.cpp)
target_link_libraries(umpire PRIVATE umpire_app)
set_target_properties(umpire PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/samples ${PROJECT_BINARY_DIR}/samples SYMBOLIC)
