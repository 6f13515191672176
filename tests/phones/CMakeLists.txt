# Selenium is a package of the system's own Python.
find_program(UMPIRE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(name server page)
  add_test(NAME Phones.${name} COMMAND ${UMPIRE_SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(Phones.${name} PROPERTIES LABELS phones TIMEOUT 600
                                                 ENVIRONMENT UMPIRE=$<TARGET_FILE:umpire>)
endforeach()
