# One test for each page of the manual.
find_program(UMPIRE_PYTHON python3 REQUIRED)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  cmake_path(GET page STEM name)
  add_test(NAME Manual.${name} COMMAND ${UMPIRE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_manual.py
                                       $<TARGET_FILE:umpire> ${page})
  set_tests_properties(Manual.${name} PROPERTIES LABELS manual TIMEOUT 600)
endforeach()
