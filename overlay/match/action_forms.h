// A form for every action.
#pragma once

#include <string>

#include "overlay/match/form_fields.h"

namespace umpire::overlay {

// "Pass the baton".
[[nodiscard]] std::string TitleOf(const Action& action);

void FillIn(Form& form, Action& action);

}  // namespace umpire::overlay
