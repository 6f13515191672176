# The window's tests drive a twin of umpire: the same objects, but it writes down what it draws.
add_executable(umpire_annotated ${PROJECT_SOURCE_DIR}/app/main.cpp annotated/annotation_file.cpp)
target_link_libraries(umpire_annotated PRIVATE umpire_app glfw)
set_target_properties(umpire_annotated PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(test_app umpire umpire_annotated)
target_link_libraries(test_app PRIVATE PkgConfig::Gio)
