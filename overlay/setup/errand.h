#pragma once

#include <functional>
#include <string>

#include "overlay/frame/job.h"
#include "overlay/frame/window.h"

namespace umpire::overlay::setup {

// What is left to do on the window's thread, once slow work is over.
using Then = std::function<void(Window&)>;

// A job whose failure becomes words on the screen. The work must own all that it uses. What it
// returns is run only by Finish, so that may refer to the errand's owner.
class Errand {
 public:
  // Abandons any that is under way, and forgets the last error.
  void Start(std::function<Then()> work);
  void Abandon();
  [[nodiscard]] bool Busy() const { return job_.Busy(); }

  // Call it every frame.
  void Finish(Window& window);

  [[nodiscard]] const std::string& Error() const { return error_; }
  // In a banner, until it is dismissed.
  void DrawError();

 private:
  Job<Then> job_;
  std::string error_;
};

}  // namespace umpire::overlay::setup
