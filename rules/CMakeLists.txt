umpire_library(umpire_rules)
target_link_libraries(umpire_rules PUBLIC fmt::fmt PRIVATE PkgConfig::Geos)

# No code here reads errno after a square root, and checking it is a good part of a gap's cost.
if(NOT MSVC)
  target_compile_options(umpire_rules PRIVATE -fno-math-errno)
endif()
