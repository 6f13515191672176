#include "session/setup/photo/photo_dispute.h"

#include <utility>

namespace umpire::session {

PhotoDispute::PhotoDispute(vision::Photo photo, const Game& game)
    : host_{.executor =
                [this](const std::function<void()>& work) {
                  work();
                  has_worked_ = true;
                },
            .recent = RecentFiles({})},
      session_(host_, {"from a phone", std::move(photo), std::make_shared<const Game>(game)}) {
  Settle();
}

void PhotoDispute::Ask(PhotoRequestBody request) {
  session_.Submit({kSharedScreen, std::move(request)});
  Settle();
}

// Each piece of work may lead to another.
void PhotoDispute::Settle() {
  do {
    has_worked_ = false;
    session_.Poll();
  } while (has_worked_);
}

}  // namespace umpire::session
