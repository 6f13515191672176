umpire_library(umpire_record)
target_link_libraries(umpire_record PUBLIC umpire_rules
                      PRIVATE PkgConfig::Files nlohmann_json::nlohmann_json)
