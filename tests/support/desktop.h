// Drives the real window: an X server of the test's own, umpire, real mouse and keys. Things are
// found by their words, so no test knows where they are. Each call waits for what it needs, then
// until the window has answered, and until the screen's pixels show what the window says that it
// drew. It throws, with what is on screen, if that never comes.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "rules/vocabulary/outline.h"
#include "rules/vocabulary/units.h"
#include "tests/support/process.h"
#include "tests/support/x_server.h"

namespace umpire::test {

class Desktop {
 public:
  // The window fills the screen, which is 1280 x 720 unless UMPIRE_TEST_SCREEN gives another size.
  Desktop();
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  // Runs umpire, with a home and working folder of its own, and waits for its first frame.
  // `environment` holds further settings, as "NAME=value".
  void Start(const std::vector<std::string>& arguments,
             const std::vector<std::string>& environment = {});
  // Runs the very program that is shipped. It reports no words, so only its pixels can be seen.
  void StartShipped(const std::vector<std::string>& arguments);
  [[nodiscard]] const Scratch& Home() const { return home_; }
  [[nodiscard]] Process& Program() { return *program_; }
  // Presses Ctrl+Q, and waits for the program to end.
  Finished Quit();

  // Whether any text on screen holds `words` now; and waiting until one does, or none does.
  [[nodiscard]] bool Shows(const std::string& words) const;
  void WaitFor(const std::string& words) const;
  void WaitUntilGone(const std::string& words) const;
  [[nodiscard]] std::string AllText() const;
  [[nodiscard]] std::size_t FramesPainted() const;
  [[nodiscard]] int Clicks() const { return clicks_; }  // Presses of a mouse button so far.

  // The screen in BGR; and the part of it where exactly this text is, once there is ink there.
  [[nodiscard]] cv::Mat Pixels() const { return server_.Pixels(); }
  [[nodiscard]] cv::Mat PixelsOf(const std::string& text) const;

  [[nodiscard]] cv::Point PlaceOf(const std::string& control) const;
  void Resize(int width, int height);
  // By setxkbmap's name for it: "ru".
  void SetKeyboardLayout(const std::string& layout);

  // Clicks the enabled control with exactly this label. Of several, `nth` counts from 0 in the
  // order of drawing, and by default it is the last, which is the one in front.
  void Click(const std::string& label, int nth = -1);
  // Clicks that far along a control, from 0 at its left to 1 at its right.
  void ClickAlong(const std::string& label, double part);
  // Replaces the text of a field.
  void Fill(const std::string& label, const std::string& text, int nth = -1);
  void Choose(const std::string& label, const std::string& option);
  // Turns the wheel over a control or a text. Positive is down.
  void Scroll(const std::string& label, int clicks);

  // One key by xdotool's name for it: "p", "Return", "ctrl+z".
  void Press(const std::string& key);
  void Type(const std::string& text);
  // Puts the bytes of a file on the clipboard, as that type.
  void Copy(const std::filesystem::path& file, const std::string& type);
  // Draws through the points of the table canvas, with the button held.
  void Draw(const Outline& path);

  // On the table canvas, to the nearest pixel.
  void MoveTo(TablePoint point);
  void ClickAt(TablePoint point, int button = 1);
  void Drag(TablePoint from, TablePoint to);
  void Hold();  // The left button,
  void LetGo();
  void Wheel(int clicks);

  // Runs xdotool, and does not wait for the window to answer.
  void Xdotool(std::vector<std::string> words) const;

  // Saves the screen as NAME.png in the folder that UMPIRE_SCREENSHOTS names, if it names one.
  void Screenshot(const std::string& name) const;

 private:
  struct Item;
  struct Frame;

  [[nodiscard]] Frame Look() const;
  void Await(const std::string& what, const std::function<bool(const Frame&)>& holds) const;
  [[nodiscard]] Item Find(const std::string& label, int nth, bool control) const;
  void Point(double x, double y);
  void Launch(const std::filesystem::path& program, const std::vector<std::string>& arguments,
              std::vector<std::string> environment);
  // Follows the command with the Pause key, and waits until the window has counted that.
  void Send(std::vector<std::string> words);

  Scratch home_;
  std::string size_;
  int clicks_ = 0;
  XServer server_;
  std::unique_ptr<Process> program_, clipboard_;
};

}  // namespace umpire::test
