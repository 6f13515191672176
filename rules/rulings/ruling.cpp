#include "rules/rulings/ruling.h"

#include <algorithm>

namespace umpire {

const Finding* FindRule(const Ruling& ruling, Rule rule) {
  for (const std::vector<Finding>* list : {&ruling.findings, &ruling.notes}) {
    const auto found = std::ranges::find(*list, rule, &Finding::rule);
    if (found != list->end()) return &*found;
  }
  return nullptr;
}

}  // namespace umpire
