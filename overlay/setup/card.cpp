#include "overlay/setup/card.h"

#include <algorithm>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay::setup {

bool Card(std::string_view title, std::string_view small_print, bool primary) {
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.F), Px(62));
  const bool clicked = ImGui::InvisibleButton(SafeLabel(title).c_str(), size);
  AnnotateItem(AnnotationKind::kControl, title);
  AnnotateItem(AnnotationKind::kText, small_print);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetItemRectMin();
  const Colour plain = ImGui::IsItemHovered() ? colour::kLine : colour::kRaised;
  const Colour lit = Faded(colour::kAccent, ImGui::IsItemHovered() ? 1 : 0.92F);
  list.AddRectFilled(corner, corner + size, primary ? lit : plain, Px(8));
  const auto line = [&](std::string_view text, float top, Font font, Colour ink) {
    const WithFont with(font);
    DrawText(list, corner + ImVec2(Px(16), Px(top)), primary ? colour::kBackground : ink,
             Ellipsized(text, size.x - Px(32)));
  };
  line(title, 10, Font::kStrong, colour::kText);
  line(small_print, 35, Font::kSmall, colour::kMuted);
  return clicked;
}

std::string TitleOf(const session::RecentFile& recent) {
  if (!recent.title.empty()) return recent.title;
  const bool has_name = recent.kind != session::RecentFile::Kind::kRecoveryCopy;
  return has_name ? recent.file.stem().string() : "A game with no title";
}

bool RecentFileCard(const session::RecentFile& recent) {
  using enum session::RecentFile::Kind;
  if (recent.kind == kRecoveryCopy) {
    return Card(TitleOf(recent), "Its set-up was cut short, and is not saved yet");
  }
  return Card(TitleOf(recent), (recent.kind == kGame ? "Game  ·  " : "Match  ·  ") +
                                   recent.file.filename().string() + "  ·  " +
                                   recent.file.parent_path().string());
}

}  // namespace umpire::overlay::setup
