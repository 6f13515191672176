umpire_library(umpire_rules)
target_link_libraries(umpire_rules PUBLIC fmt::fmt PRIVATE PkgConfig::Geos)
