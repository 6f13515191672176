#include "rules/game/model/action.h"

#include "rules/vocabulary/overloaded.h"

namespace umpire {

std::string_view NameOf(const Action& action) {
  return std::visit([]<typename Chosen>(const Chosen&) { return Chosen::kName; }, action);
}

std::string_view NameOf(const Command& command) {
  return std::visit(Overloaded{[](const Action& action) { return NameOf(action); },
                               []<typename Chosen>(const Chosen&) { return Chosen::kName; }},
                    command);
}

}  // namespace umpire
