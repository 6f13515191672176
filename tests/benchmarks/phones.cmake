target_link_libraries(bench_phones PRIVATE umpire_overlay PkgConfig::Phones)
