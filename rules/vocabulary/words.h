// Pieces of the sentences in rulings.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "rules/rulings/ruling.h"

namespace umpire {

// "A", "A and B", "A, B and C".
[[nodiscard]] std::string ListInWords(const std::vector<std::string>& items);
[[nodiscard]] std::string UnitNames(const Game& game, const std::vector<UnitId>& units);

// "1 unit", "3 units".
[[nodiscard]] std::string CountInWords(double count, std::string_view noun);

// A length in millimetres, in the game's display unit.
[[nodiscard]] std::string LengthInWords(const Game& game, double length);

// Flags the finding, and ends its sentence with the reason.
void CastDoubt(Finding& finding, std::string_view reason);
[[nodiscard]] std::string TooCloseToCall(const Game& game, Millimetres plus_minus);

// Illegal if any finding is certain, close if all are in doubt, and legal if there are none.
[[nodiscard]] Verdict VerdictOf(const std::vector<Finding>& findings);

}  // namespace umpire
