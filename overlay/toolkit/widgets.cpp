#include "overlay/toolkit/widgets.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/imgui_versions.h"

namespace umpire::overlay {
namespace {

bool PartsALengthFromItsUnit(std::string_view text, std::size_t space) {
  const std::string_view unit = text.substr(space + 1, 2);
  const auto last = space > 0 ? static_cast<unsigned char>(text[space - 1]) : 0;
  const bool ends_a_fraction = last >= 0x9B && last <= 0xBE;  // In UTF-8: ¼ to ¾, and ⅛ to ⅞.
  return (std::isdigit(last) != 0 || ends_a_fraction) &&
         (unit == "mm" || unit == "cm" || unit == "in");
}

void PlainText(std::string_view text, std::optional<float> wrap_width = std::nullopt) {
  NeedGlyphs(text);
  std::string shown(text);
  if (wrap_width) shown = BrokenAtSpaces(std::move(shown), *wrap_width);
  ImGui::TextUnformatted(shown.data(), shown.data() + shown.size());
  AnnotateItem(AnnotationKind::kText, text);
}

// Makes room for a mark at the start of a line of text, and returns its centre.
ImVec2 MarkPlace() {
  const float side = ImGui::GetTextLineHeight();
  ImGui::TextUnformatted("");
  const ImVec2 corner = ImGui::GetItemRectMin();
  ImGui::SameLine(0, side + Px(6));
  return corner + ImVec2(side, side) * 0.5F;
}

float KeyWidth(std::string_view key) {
  if (key.empty()) return 0;
  const WithFont small(Font::kSmall);
  return SizeOf(key).x + Px(8);
}

}  // namespace

std::string SafeLabel(std::string_view text) {
  NeedGlyphs(text);
  std::string safe;
  for (const char c : text) {
    safe += c;
    if (c == '#') safe += "\u200B";  // Of no width, and it keeps two marks apart.
  }
  return safe;
}

std::string BrokenAtSpaces(std::string text, float width) {
  std::size_t line = 0;
  std::optional<std::size_t> last_space;
  for (std::size_t end = 0; end <= text.size(); ++end) {
    if (end < text.size() && text[end] != ' ' && text[end] != '\n') continue;
    if (text[end] == ' ' && PartsALengthFromItsUnit(text, end)) continue;
    if (last_space && ImGui::CalcTextSize(&text[line], &text[end]).x > width) {
      text[*last_space] = '\n';
      line = *last_space + 1;
    }
    last_space = end;
    if (text[end] == '\n') {
      line = end + 1;
      last_space.reset();
    }
  }
  return text;
}

std::string Ellipsized(std::string_view text, float width) {
  if (SizeOf(text).x <= width + 0.5F) return std::string(text);
  const char* end = text.data();
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(width - SizeOf("…").x, 1.F), 0,
                                  text.data(), text.data() + text.size(), &end);
  return std::string(text.substr(0, end - text.data())) + "…";
}

ImVec2 SizeOf(std::string_view text) {
  if (text.empty()) return {0, ImGui::GetFontSize()};
  return ImGui::CalcTextSize(text.data(), text.data() + text.size());
}

void DrawText(ImDrawList& list, ImVec2 top_left, Colour ink, std::string_view text) {
  if (text.empty()) return;
  NeedGlyphs(text);
  list.AddText(top_left, ink, text.data(), text.data() + text.size());
}

void Text(std::string_view text, Colour ink, Font font) {
  const WithFont with(font);
  ImGui::PushStyleColor(ImGuiCol_Text, ink);
  PlainText(text);
  ImGui::PopStyleColor();
}

void Paragraph(std::string_view text, Colour ink, Font font) {
  const WithFont with(font);
  ImGui::PushTextWrapPos(0);
  ImGui::PushStyleColor(ImGuiCol_Text, ink);
  PlainText(text, ImGui::GetContentRegionAvail().x - 1);
  ImGui::PopStyleColor();
  ImGui::PopTextWrapPos();
}

void Heading(std::string_view text) { Paragraph(text, colour::kText, Font::kHeading); }

void Hint(std::string_view text) { Paragraph(text, colour::kMuted, Font::kSmall); }

void Tooltip(std::string_view text) {
  if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(Px(360));
  Text(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void Emblem(const Game& game, Owner owner) {
  DrawEmblem(*ImGui::GetWindowDrawList(), MarkPlace(), ImGui::GetFontSize() * 0.36F, game, owner);
}

void VerdictMark(Verdict verdict) {
  DrawVerdictMark(*ImGui::GetWindowDrawList(), MarkPlace(), ImGui::GetFontSize() * 0.46F, verdict);
}

void VerdictMark(Badge badge) {
  DrawVerdictMark(*ImGui::GetWindowDrawList(), MarkPlace(), ImGui::GetFontSize() * 0.46F, badge);
}

float ButtonWidth(std::string_view label, std::string_view key) {
  return SizeOf(label).x + KeyWidth(key) + 2 * ImGui::GetStyle().FramePadding.x;
}

bool Button(std::string_view label, const ButtonLook& look) {
  const bool enabled = look.disabled_because.empty();
  const bool lit = look.primary && enabled;
  const float room = std::max(ImGui::GetContentRegionAvail().x, Px(40));
  float width = look.width > 0 ? look.width : std::min(ButtonWidth(label, look.key), room);
  if (look.width < 0) width = room;

  const std::string id = "##" + SafeLabel(label);
  ImGui::BeginDisabled(!enabled);
  if (lit) {
    ImGui::PushStyleColor(ImGuiCol_Button, colour::kAccent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(244, 222, 170, 255));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, Faded(colour::kAccent, 0.8F));
  }
  const bool pressed = ImGui::Button(id.c_str(), {width, 0});
  if (lit) ImGui::PopStyleColor(3);
  ImGui::EndDisabled();
  AnnotateItem(enabled ? AnnotationKind::kControl : AnnotationKind::kDisabled, label);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const std::string shown = Ellipsized(label, width - KeyWidth(look.key) - padding.x);
  const float spare = width - SizeOf(shown).x - KeyWidth(look.key);
  const ImVec2 at = ImGui::GetItemRectMin() + ImVec2(spare / 2, padding.y);
  const Colour ink = Faded(lit ? colour::kBackground : colour::kText, enabled ? 1 : 0.4F);
  DrawText(list, at, ink, shown);
  const ImVec2 key_at = at + ImVec2(SizeOf(shown).x + Px(8), Px(2));
  {
    const WithFont small(Font::kSmall);
    DrawText(list, key_at, Faded(ink, enabled ? 0.62F : 0.3F), look.key);
  }
  Tooltip(enabled ? look.tooltip : look.disabled_because);
  return pressed;
}

void SameLineIfRoom(float width) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <= right) {
    ImGui::SameLine();
  }
}

bool ListRow(std::string_view label, bool selected) {
  const bool clicked = ImGui::Selectable(SafeLabel(label).c_str(), selected,
                                         1 /* Leaves an enclosing dialog open. */);
  AnnotateItem(AnnotationKind::kControl, label);
  return clicked;
}

bool Banner(Tone tone, std::string_view text, bool dismissable) {
  const Colour edge = tone == Tone::kNote
                          ? colour::kMuted
                          : ColourOf(tone == Tone::kError ? Verdict::kIllegal : Verdict::kClose);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x, pad = Px(10);
  const float left = pad + (tone == Tone::kNote ? 0 : Px(26));
  const float button = dismissable ? ButtonWidth("×") : 0;
  const float wrap = std::max(width - left - pad - button, Px(40));
  const std::string words(text);
  const float height = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap).y + 2 * pad;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + ImVec2(width, height), colour::kRaised, Px(6));
  list.AddRect(corner, corner + ImVec2(width, height), Faded(edge, 0.7F), Px(6), 0, Px(1));
  if (tone != Tone::kNote) {
    DrawVerdictMark(list, corner + ImVec2(pad + Px(9), pad + Px(9)), Px(8),
                    tone == Tone::kError ? Verdict::kIllegal : Verdict::kClose);
  }
  ImGui::SetCursorScreenPos(corner + ImVec2(left, pad));
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
  PlainText(text);
  ImGui::PopTextWrapPos();
  bool dismissed = false;
  if (dismissable) {
    ImGui::SetCursorScreenPos(corner + ImVec2(width - button - Px(4), Px(4)));
    const WithId id(std::hash<std::string_view>()(text));
    dismissed = Button("×", {.tooltip = "Dismiss", .width = button});
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({width, height});
  return dismissed;
}

Panel::Panel(const char* id, ImVec2 size, Colour fill, ImGuiWindowFlags flags) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, fill);
  BeginPaddedChild(id, size, flags);
  ImGui::PopStyleColor();
}

Panel::~Panel() { ImGui::EndChild(); }

Dialog::Dialog(std::string_view title, ImVec2 size) {
  // A shade over the whole window takes the clicks that miss the box.
  constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                      ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  const std::string id = SafeLabel(title);
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(whole);
  ImGui::Begin(("Shade of " + id).c_str(), nullptr, kFixed | ImGuiWindowFlags_NoBackground);
  ImGui::GetWindowDrawList()->PushClipRectFullScreen();
  ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, whole, Faded(colour::kBackground, 0.7F));
  ImGui::GetWindowDrawList()->PopClipRect();
  const bool shade_in_front = ImGui::IsWindowFocused();
  ImGui::End();

  const ImVec2 largest = whole * 0.96F;
  if (shade_in_front) ImGui::SetNextWindowFocus();
  ImGui::SetNextWindowPos(whole * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, largest);
  ImGui::SetNextWindowSize({std::min(size.x, largest.x), std::min(size.y, largest.y)});
  ImGui::Begin(("Dialog " + id).c_str(), nullptr, kFixed);
  Heading(title);
}

Dialog::~Dialog() { ImGui::End(); }

}  // namespace umpire::overlay
