// The program's one window, and the loop that draws a screen in it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "rules/vocabulary/units.h"

namespace umpire::overlay {

class Window;

// What fills the window. Draw is called once a frame, inside a borderless ImGui window of the full
// size with no padding. It must not wait on anything: slow work goes to a Job.
class Screen {
 public:
  virtual ~Screen() = default;
  virtual void Draw(Window& window) = 0;
  // Asked when the close button is pressed. A screen that says no should show why.
  virtual bool MayClose() { return true; }
  // A file was dropped on the window or pasted, or the first of several. Called between frames.
  virtual void Drop(Window&, const std::filesystem::path&) {}
};

// Draws only after input or a wake, so an idle window costs nothing. Everything grows with the
// window, and with Ctrl and + or -; F11 fills the screen. UMPIRE_WINDOW_SIZE (such as 1280x720)
// and UMPIRE_SCALE (such as 1.5) override the size and the scale.
class Window {
 public:
  // Throws InputError when there is no display, and names the commands that need none.
  explicit Window(const std::string& title);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // Returns when the window is closed, or soon after `stop`, which another thread asks, first
  // holds. By then the screens are destroyed and their background work is done. Throws what that
  // threw.
  void Run(std::unique_ptr<Screen> first, const std::function<bool()>& stop);

  // These take effect once the present frame is drawn. The old screen is destroyed then.
  void Show(std::unique_ptr<Screen> next);
  void Close();

  void SetTitle(const std::string& title);

  // Asks for a frame after this long, even if nothing has happened by then.
  void RedrawIn(Seconds delay);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

// Whether a window could be opened.
[[nodiscard]] bool HasDisplay();
// Throws as Window does if not.
void RequireDisplay();

// Has the window drawn again. Safe from any thread, and when there is no window.
void WakeWindow();

}  // namespace umpire::overlay
