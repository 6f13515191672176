#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "overlay/toolkit/window.h"
#include "session/setup/next_screen.h"
#include "session/setup/shared_requests.h"

namespace umpire::overlay::setup {

namespace request = session::request;

// Shows the screen that comes next, or closes the window.
using Navigate = std::function<void(Window&, session::NextScreen)>;

// A screen over one of the sessions in session/setup. Each frame it draws the session's view, and
// only then sends what the player asked for.
template <typename Session, typename View>
class SessionScreen : public Screen {
 public:
  using Requests = std::vector<typename Session::Body>;

  template <typename Start>
  SessionScreen(session::SetupHost& host, Start start, Navigate navigate)
      : session_(host, std::move(start)), navigate_(std::move(navigate)) {}

  void Draw(Window& window) final {
    session_.Poll();
    const Requests requests = DrawView(window, session_.View());
    Submit(requests);
    if (!requests.empty()) window.RedrawIn(0_s);
    if (auto next = session_.TakeNextScreen()) navigate_(window, std::move(*next));
  }

 protected:
  virtual Requests DrawView(Window& window, const View& view) = 0;

  // For what happens between frames.
  [[nodiscard]] View CurrentView() const { return session_.View(); }
  void Submit(const Requests& requests) {
    for (const auto& body : requests) session_.Submit({session::kSharedScreen, body});
  }

 private:
  Session session_;
  Navigate navigate_;
};

}  // namespace umpire::overlay::setup
