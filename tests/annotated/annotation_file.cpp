// Linked into umpire_annotated, the program that the window's tests drive. It keeps the rectangle
// and words of everything in the present frame in the file that UMPIRE_ANNOTATIONS names.
//
// The first line is the number of Pause keys handled, and of frames painted. Pause does nothing, so
// a test sends it to learn when its earlier input has been answered. Each other line is a kind's
// number, the left, top, right and bottom in pixels, and the text.
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/input.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/window.h"

namespace umpire::overlay {
namespace {

// Long enough for a request to come back in a view, and for a new popup to be laid out.
constexpr int kFramesToAnswer = 2;

std::string lines;
int pauses = 0, paints = 0, frames_since_input = 0;

void WriteLines() {
  const char* file = std::getenv("UMPIRE_ANNOTATIONS");
  if (file == nullptr) return;
  const std::string draft = std::string(file) + ".new";
  std::ofstream(draft) << pauses << ' ' << paints << '\n' << lines;
  std::filesystem::rename(draft, file);
}

}  // namespace

void Annotate(AnnotationKind kind, std::string_view text, ImVec2 low, ImVec2 high) {
  std::string line(text);
  std::ranges::replace(line, '\n', ' ');
  lines += fmt::format("{} {} {} {} {} {}\n", static_cast<int>(kind), low.x, low.y, high.x, high.y,
                       line);
}

void AnnotateItem(AnnotationKind kind, std::string_view text) {
  if (!ImGui::IsItemVisible()) return;
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 clip_low = list.GetClipRectMin(), clip_high = list.GetClipRectMax();
  Annotate(kind, text, {std::max(low.x, clip_low.x), std::max(low.y, clip_low.y)},
           {std::min(high.x, clip_high.x), std::min(high.y, clip_high.y)});
}

void EndAnnotatedFrame(bool painted) {
  paints += painted ? 1 : 0;
  pauses += KeyWentDown(GLFW_KEY_PAUSE) ? 1 : 0;
  frames_since_input = AnyInput() || InputWaits() ? 0 : frames_since_input + 1;
  if (frames_since_input >= kFramesToAnswer) WriteLines();
  lines.clear();
}

}  // namespace umpire::overlay
