#pragma once

#include <string>

#include "session/view/view.h"

namespace umpire::session {

// The view as one line of JSON, for a screen in another process. Things go by their names, lengths
// are in millimetres, and rulings and the state are as docs/json.md gives them.
[[nodiscard]] std::string ViewToJson(const View& view);

}  // namespace umpire::session
