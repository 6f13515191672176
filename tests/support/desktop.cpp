#include "tests/support/desktop.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <opencv2/imgcodecs.hpp>
#include <sstream>
#include <stdexcept>

namespace umpire::test {

namespace {

std::string TestScreenSize() {
  const char* size = std::getenv("UMPIRE_TEST_SCREEN");
  return size != nullptr ? size : "1280x720";
}

// Smoothed letters have many shades. A bare fill has one, and a box drawn in their place has two.
bool HasInk(const cv::Mat& patch) {
  constexpr std::size_t kLeastShades = 5;
  std::bitset<256> shades;
  for (int row = 0; row < patch.rows && shades.count() < kLeastShades; ++row) {
    for (int column = 0; column < patch.cols; ++column)
      shades.set(patch.at<cv::Vec3b>(row, column)[1]);
  }
  return shades.count() >= kLeastShades;
}

}  // namespace

// As tests/annotated/annotation_file.cpp writes them.
struct Desktop::Item {
  enum Kind { kText, kControl, kDisabled, kTable };
  int kind = kText;
  double left = 0, top = 0, right = 0, bottom = 0;
  std::string text;

  [[nodiscard]] cv::Mat In(const cv::Mat& screen) const {
    const cv::Rect box(cv::Point2d(left, top), cv::Point2d(right, bottom));
    return screen(box & cv::Rect({}, screen.size()));
  }
};

struct Desktop::Frame {
  std::size_t pauses = 0, painted = 0;
  std::vector<Item> items;

  [[nodiscard]] bool Shows(const std::string& words) const {
    return std::ranges::any_of(
        items, [&](const Item& item) { return item.text.find(words) != std::string::npos; });
  }

  // A dialog or a dropdown may cover some of the words, but not most of them.
  [[nodiscard]] bool IsDrawnOn(const cv::Mat& screen) const {
    int inked = 0, bare = 0;
    for (const Item& item : items) {
      const cv::Mat patch = item.In(screen);
      if (!item.text.empty() && !patch.empty()) ++(HasInk(patch) ? inked : bare);
    }
    return inked > bare;
  }
};

Desktop::Desktop() : size_(TestScreenSize()), server_(size_) {}

Desktop::~Desktop() = default;

void Desktop::Launch(const std::filesystem::path& program,
                     const std::vector<std::string>& arguments,
                     std::vector<std::string> environment) {
  program_.reset();
  std::filesystem::remove(home_ / ".annotations");
  const std::string home = home_.Folder().string();
  std::vector<std::string> command{program.string()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  environment.insert(
      environment.begin(),
      {"-C" + home, "-uWAYLAND_DISPLAY", "-uXDG_CONFIG_HOME", "-uXDG_STATE_HOME", "-uXDG_DATA_HOME",
       "-uXDG_CURRENT_DESKTOP", "-uDBUS_SESSION_BUS_ADDRESS", server_.Display(), "HOME=" + home,
       "XDG_DATA_DIRS=" + home,  // So that no viewer opens a PDF in front of the window.
       "LP_NUM_THREADS=0", "SDL_AUDIODRIVER=dummy", "UMPIRE_WINDOW_SIZE=" + size_,
       "UMPIRE_ANNOTATIONS=" + home + "/.annotations"});
  program_ = std::make_unique<Process>(command, environment);
}

void Desktop::Start(const std::vector<std::string>& arguments,
                    const std::vector<std::string>& environment) {
  Launch(ProgramPath().concat("_annotated"), arguments, environment);
  Await("a first frame", [](const Frame& frame) { return frame.painted > 0; });
  Point(2, 2);  // With no window manager, keys go to the window under the mouse.
}

void Desktop::StartShipped(const std::vector<std::string>& arguments) {
  Launch(ProgramPath(), arguments, {});
}

Finished Desktop::Quit() {
  Xdotool({"key", "ctrl+q"});
  return program_->Wait();
}

Desktop::Frame Desktop::Look() const {
  Frame frame;
  std::ifstream file(home_ / ".annotations");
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
  bool said = false;
  const auto shown = [&] {
    const Frame frame = Look();
    said = holds(frame);
    return said && frame.IsDrawnOn(Pixels());
  };
  if (Eventually(shown, {patience ? std::stod(patience) : 240})) return;
  Screenshot("failure");
  const std::string fault =
      said ? "The screen is blank, where it should show " : "The window never showed ";
  throw std::runtime_error(fault + what + ".\nIt says that it shows: " + AllText() +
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

cv::Mat Desktop::PixelsOf(const std::string& text) const {
  cv::Mat patch;
  Await("ink for '" + text + "'", [&](const Frame& frame) {
    const auto item = std::ranges::find(frame.items, text, &Item::text);
    return item != frame.items.end() && HasInk(patch = item->In(Pixels()));
  });
  return patch;
}

cv::Point Desktop::PlaceOf(const std::string& control) const {
  const Item item = Find(control, -1, true);
  return cv::Point2d(item.left, item.top);
}

void Desktop::Resize(int width, int height) {
  Xdotool({"search", "--onlyvisible", "--classname", "umpire", "windowsize", "--sync",
           std::to_string(width), std::to_string(height)});
  Point(2, 2);
}

void Desktop::SetKeyboardLayout(const std::string& layout) {
  const Finished set = Process({"setxkbmap", layout}, {server_.Display()}).Wait();
  if (set.status != 0) throw std::runtime_error("setxkbmap failed: " + set.err);
}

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
  const Finished sent = Process(words, {server_.Display(), "LC_ALL=C.UTF-8"}).Wait();
  if (sent.status != 0) throw std::runtime_error("xdotool failed: " + sent.err);
}

void Desktop::Send(std::vector<std::string> words) {
  const std::size_t before = Look().pauses;
  const auto press = std::ranges::find_if(
      words, [](const auto& word) { return word == "click" || word == "mousedown"; });
  if (press != words.end()) ++clicks_;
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

void Desktop::Copy(const std::filesystem::path& file, const std::string& type) {
  clipboard_ = std::make_unique<Process>(
      std::vector<std::string>{"xclip", "-quiet", "-selection", "clipboard", "-target", type, file},
      std::vector{server_.Display()});
  if (!Eventually([&] { return !clipboard_->ErrorsSoFar().empty(); }))
    throw std::runtime_error("xclip did not start");
}

void Desktop::Draw(const Outline& path) {
  MoveTo(path.front());
  Hold();
  for (const TablePoint point : path) MoveTo(point);
  MoveTo(path.front());
  LetGo();
}

void Desktop::Drag(TablePoint from, TablePoint to) {
  MoveTo(from);
  Hold();
  MoveTo(to);
  LetGo();
}

void Desktop::Screenshot(const std::string& name) const {
  const char* folder = std::getenv("UMPIRE_SCREENSHOTS");
  if (folder == nullptr) return;
  cv::imwrite(std::string(folder) + "/" + name + ".png", Pixels());
}

}  // namespace umpire::test
