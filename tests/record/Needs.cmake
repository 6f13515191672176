# Tests make archives and tamper with matches through the libraries themselves.
target_link_libraries(test_record PRIVATE PkgConfig::Files)
