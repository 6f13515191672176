umpire_library(umpire_record)
umpire_embed(umpire_record sets/shipped record/rule_set_file.h umpire::record::ShippedSetFiles)
target_link_libraries(umpire_record PUBLIC umpire_rules
                      PRIVATE umpire_platform PkgConfig::Files Csv nlohmann_json::nlohmann_json)

# Reading files takes no time worth saving, and full optimisation doubles the time to compile this.
if(NOT MSVC)
  target_compile_options(umpire_record PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
