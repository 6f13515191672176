#include "tests/support/desktop.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace umpire::test {

// As overlay/frame/probe.h writes them.
struct Desktop::Item {
  enum Kind { kText, kControl, kDisabled, kTable };
  int kind = kText;
  double left = 0, top = 0, right = 0, bottom = 0;
  std::string text;
};

struct Desktop::Frame {
  std::size_t pauses = 0, painted = 0;
  std::vector<Item> items;

  [[nodiscard]] bool Shows(const std::string& words) const {
    return std::ranges::any_of(
        items, [&](const Item& item) { return item.text.find(words) != std::string::npos; });
  }
};

Desktop::Desktop() {
  const char* size = std::getenv("UMPIRE_TEST_SCREEN");
  size_ = size != nullptr ? size : "1280x720";
  // The server picks a free display, and prints its number once it is ready. With -r, a key that
  // a loaded machine is slow to let go does not repeat.
  server_ = std::make_unique<Process>(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen",
                                                               "0", size_ + "x24", "-nolisten",
                                                               "tcp", "-noreset", "-r"});
  if (!Eventually([&] { return server_->OutputSoFar().ends_with('\n'); })) {
    throw std::runtime_error("Xvfb did not start: " + server_->ErrorsSoFar());
  }
  display_ = "DISPLAY=:" + std::to_string(std::stoi(server_->OutputSoFar()));
}

Desktop::~Desktop() {
  program_.reset();
  server_->Signal(SIGTERM);  // So that it clears its socket away.
  server_->Wait();
}

void Desktop::Start(const std::vector<std::string>& arguments) {
  program_.reset();
  std::filesystem::remove(home_ / ".probe");
  const std::string home = home_.Folder().string();
  std::vector<std::string> command{ProgramPath().string()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  program_ = std::make_unique<Process>(
      command, std::vector<std::string>{
                   "-C" + home, "-uWAYLAND_DISPLAY", "-uXDG_CONFIG_HOME", "-uXDG_STATE_HOME",
                   "-uXDG_DATA_HOME", display_, "HOME=" + home, "LP_NUM_THREADS=0",
                   "UMPIRE_WINDOW_SIZE=" + size_, "UMPIRE_PROBE=" + home + "/.probe"});
  Await("a first frame", [](const Frame& frame) { return frame.painted > 0; });
  Point(2, 2);  // With no window manager, keys go to the window under the mouse.
}

Finished Desktop::Quit() {
  Xdotool({"key", "ctrl+q"});
  return program_->Wait();
}

Desktop::Frame Desktop::Look() const {
  Frame frame;
  std::ifstream file(home_ / ".probe");
  file >> frame.pauses >> frame.painted;
  for (Item item; file >> item.kind >> item.left >> item.top >> item.right >> item.bottom;) {
    file.get();
    std::getline(file, item.text);
    frame.items.push_back(item);
  }
  return frame;
}

void Desktop::Await(const std::string& what, const std::function<bool(const Frame&)>& holds) const {
  const char* patience = std::getenv("UMPIRE_TEST_PATIENCE");
  if (Eventually([&] { return holds(Look()); }, {patience ? std::stod(patience) : 240})) return;
  Screenshot("failure");
  throw std::runtime_error("The window never showed " + what + ".\nIt shows: " + AllText() +
                           "\nIts errors: " + program_->ErrorsSoFar());
}

bool Desktop::Shows(const std::string& words) const { return Look().Shows(words); }

void Desktop::WaitFor(const std::string& words) const {
  Await("'" + words + "'", [&](const Frame& frame) { return frame.Shows(words); });
}

void Desktop::WaitUntilGone(const std::string& words) const {
  Await("an end of '" + words + "'", [&](const Frame& frame) { return !frame.Shows(words); });
}

std::string Desktop::AllText() const {
  std::string all;
  for (const Item& item : Look().items) all += item.text + " | ";
  return all;
}

std::size_t Desktop::FramesPainted() const { return Look().painted; }

Desktop::Item Desktop::Find(const std::string& label, int nth, bool control) const {
  std::vector<Item> found;
  Await("'" + label + "' to point at", [&](const Frame& frame) {
    found = frame.items;
    std::erase_if(found, [&](const Item& item) {
      return item.text != label || (control && item.kind != Item::kControl);
    });
    return std::ssize(found) > std::max(nth, 0);
  });
  return nth < 0 ? found.back() : found[nth];
}

void Desktop::Xdotool(std::vector<std::string> words) const {
  words.insert(words.begin(), "xdotool");
  const Finished sent = Process(words, {display_, "LC_ALL=C.UTF-8"}).Wait();
  if (sent.status != 0) throw std::runtime_error("xdotool failed: " + sent.err);
}

void Desktop::Send(std::vector<std::string> words) {
  const std::size_t before = Look().pauses;
  words.insert(words.end(), {"key", "--delay", "0", "Pause"});
  Xdotool(words);
  Await("an answer to " + words.front(), [&](const Frame& frame) { return frame.pauses > before; });
}

void Desktop::Point(double x, double y) {
  Send({"mousemove", std::to_string(std::lround(x)), std::to_string(std::lround(y))});
}

void Desktop::Click(const std::string& label, int nth) {
  // The layout may shift while the mouse is on its way, so look again before pressing.
  Item item = Find(label, nth, true);
  for (Item aimed; aimed.text.empty() || aimed.left != item.left || aimed.top != item.top;) {
    aimed = item;
    Point((item.left + item.right) / 2, (item.top + item.bottom) / 2);
    item = Find(label, nth, true);
  }
  Send({"mousedown", "1", "mouseup", "1"});
}

void Desktop::ClickAlong(const std::string& label, double part) {
  const Item item = Find(label, -1, true);
  Point(std::lerp(item.left, item.right - 1, part), (item.top + item.bottom) / 2);
  Send({"mousedown", "1", "mouseup", "1"});
}

void Desktop::Fill(const std::string& label, const std::string& text, int nth) {
  Click(label, nth);
  Press("ctrl+a");
  if (text.empty()) return Press("BackSpace");
  Type(text);
}

void Desktop::Choose(const std::string& label, const std::string& option) {
  Click(label);
  Click(option);
}

void Desktop::Scroll(const std::string& label, int clicks) {
  const Item item = Find(label, -1, false);
  Point((item.left + item.right) / 2, (item.top + item.bottom) / 2);
  Wheel(clicks);
}

void Desktop::Wheel(int clicks) {
  Send({"click", "--delay", "0", "--repeat", std::to_string(std::abs(clicks)),
        clicks > 0 ? "5" : "4"});
}

void Desktop::Press(const std::string& key) { Send({"key", "--delay", "0", key}); }

void Desktop::Type(const std::string& text) {
  Xdotool({"type", "--delay", "2", "--", text});
  Send({});
}

void Desktop::MoveTo(TablePoint point) {
  Item table;
  Await("a table", [&](const Frame& frame) {
    const auto found = std::ranges::find(frame.items, int{Item::kTable}, &Item::kind);
    if (found != frame.items.end()) table = *found;
    return found != frame.items.end();
  });
  Millimetres width, depth;
  std::istringstream(table.text) >> width.value >> depth.value;
  Point(std::lerp(table.left, table.right, point.x / width),
        std::lerp(table.bottom, table.top, point.y / depth));
}

void Desktop::ClickAt(TablePoint point, int button) {
  MoveTo(point);
  Send({"mousedown", std::to_string(button), "mouseup", std::to_string(button)});
}

void Desktop::Hold() { Send({"mousedown", "1"}); }

void Desktop::LetGo() { Send({"mouseup", "1"}); }

void Desktop::Drag(TablePoint from, TablePoint to) {
  MoveTo(from);
  Hold();
  MoveTo(to);
  LetGo();
}

void Desktop::Screenshot(const std::string& name) const {
  const char* folder = std::getenv("UMPIRE_SCREENSHOTS");
  if (folder == nullptr) return;
  const std::string file = std::string(folder) + "/" + name + ".png";
  Process({"import", "-silent", "-window", "root", file}, {display_}).Wait();
}

}  // namespace umpire::test
