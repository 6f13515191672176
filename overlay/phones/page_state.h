// What a phone's page is sent. page/types.js describes the fields.
// It is made only from a view, which holds none of the other side's secrets.
#pragma once

#include <string>
#include <vector>

#include "session/view/view.h"

namespace umpire::overlay::phones {

// The table, the rulings and what the viewer may do, as a JSON object.
[[nodiscard]] std::string GameJson(const session::Situation& now, session::Viewer viewer);

// The small part that changes between rulings.
struct PageNews {
  std::vector<PlayerId> seats_taken;
  std::size_t notice_id = 0, speech_id = 0;
  std::string notice, speech;
};
[[nodiscard]] std::string StatusJson(const session::View& view, const PageNews& news);

[[nodiscard]] std::string RulerJson(const session::RulerView& ruler);

}  // namespace umpire::overlay::phones
