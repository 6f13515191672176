// What a player asks for on a phone.
#pragma once

#include "overlay/phones/json.h"
#include "session/request.h"
#include "session/view/situation.h"

namespace umpire::overlay::phones {

// `now` is as that player sees it. Throws InputError if the tap was made on a view that is no
// longer the latest, or makes no sense; and Json::exception if it lacks a field.
[[nodiscard]] session::MatchRequest RequestOfTap(const Json& tap, const session::Situation& now,
                                                 PlayerId player);

}  // namespace umpire::overlay::phones
