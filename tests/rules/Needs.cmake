# The cases are game and action files, so they are read by the program's own readers.
target_link_libraries(test_rules PRIVATE umpire_record PkgConfig::Files)
find_package(rapidcheck REQUIRED)
target_link_libraries(test_rules PRIVATE rapidcheck)
