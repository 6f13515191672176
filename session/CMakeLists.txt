umpire_library(umpire_session)
target_link_libraries(umpire_session PUBLIC umpire_vision umpire_record
                      PRIVATE nlohmann_json::nlohmann_json)
