// Text, buttons and panels. All text is taken as it is: a % or a ## in a name is only a character.
// Widgets with the same label in one window need an ImGui::PushID each, or a WithId.
#pragma once

#include <imgui.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "overlay/toolkit/fonts.h"
#include "overlay/toolkit/theme.h"

namespace umpire::overlay {

// A user's text, made safe as the label of a bare ImGui widget.
[[nodiscard]] std::string SafeLabel(std::string_view text);

// `text`, cut short with an ellipsis if it is wider than `width` in the present font.
[[nodiscard]] std::string Ellipsized(std::string_view text, float width);

// With line ends put in. ImGui would also end a line at a decimal point: "6." above "13 in".
[[nodiscard]] std::string BrokenAtSpaces(std::string text, float width);

[[nodiscard]] ImVec2 SizeOf(std::string_view text);

// Draws in the present font at a place on the screen, outside ImGui's layout.
void DrawText(ImDrawList& list, ImVec2 top_left, Colour ink, std::string_view text);

class WithId {
 public:
  explicit WithId(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
  ~WithId() { ImGui::PopID(); }
  WithId(const WithId&) = delete;
  WithId& operator=(const WithId&) = delete;
};

void Text(std::string_view text, Colour ink = colour::kText, Font font = Font::kBody);
void Paragraph(std::string_view text, Colour ink = colour::kText, Font font = Font::kBody);
void Heading(std::string_view text);
void Hint(std::string_view text);  // A small, quiet paragraph.

// Shown while the mouse is over the item just drawn.
void Tooltip(std::string_view text);

// Each is an item one line high, followed by ImGui::SameLine.
void Emblem(const Game& game, Owner owner);
void VerdictMark(Verdict verdict);
void VerdictMark(Badge badge);

struct ButtonLook {
  bool primary = false;          // What most players want next; or a toggle that is on.
  std::string disabled_because;  // When not empty it cannot be pressed, and its tooltip says this.
  std::string key;               // Shown beside the label. The caller asks whether it was pressed.
  std::string tooltip;
  float width = 0;  // 0 fits the label, and a negative one fills the line.
};

bool Button(std::string_view label, const ButtonLook& look = {});
[[nodiscard]] float ButtonWidth(std::string_view label, std::string_view key = {});

// Keeps the next item, of this width, on the present line if there is room for it.
void SameLineIfRoom(float width);

// One line of a list. Returns whether it was clicked.
bool ListRow(std::string_view label, bool selected = false);

enum class Tone { kNote, kWarning, kError };

// A message in a box of the full width. With `dismissable`, returns whether it was dismissed.
bool Banner(Tone tone, std::string_view text, bool dismissable = false);

// A padded box at the cursor, until the end of the scope, that scrolls if it must. Sizes are as
// for ImGui::BeginChild: 0 takes the rest, and a negative one leaves that much.
class Panel {
 public:
  explicit Panel(const char* id, ImVec2 size = {}, Colour fill = colour::kPanel,
                 ImGuiWindowFlags flags = 0);
  ~Panel();
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
};

// A box in the middle of the window that takes all input, for as long as one is made each frame.
// It is as high as its contents, unless `size` gives a height. The caller looks for Key::kEscape.
class Dialog {
 public:
  Dialog(std::string_view title, ImVec2 size);
  ~Dialog();
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;
};

}  // namespace umpire::overlay
