#include "overlay/toolkit/theme.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <initializer_list>

#include "overlay/toolkit/ui_state.h"

namespace umpire::overlay {
namespace {

void SetColours(std::initializer_list<ImGuiCol> parts, Colour value) {
  for (const ImGuiCol part : parts) {
    ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
  }
}

}  // namespace

float Px(float size) { return size * Ui().scale; }

Colour ColourOf(const Game& game, Owner owner) { return Opaque(session::ColourOf(game, owner)); }

Colour ColourOf(Badge badge) { return Opaque(session::ColourOf(badge)); }

Colour ColourOf(Verdict verdict) {
  constexpr std::array kColours{colour::kLegal, colour::kClose, colour::kIllegal};
  return kColours.at(static_cast<std::size_t>(verdict));
}

void DrawEmblem(ImDrawList& list, ImVec2 centre, float radius, const Game& game, Owner owner) {
  const Colour fill = ColourOf(game, owner);
  const auto at = [&](float x, float y) { return centre + ImVec2(x, y) * radius; };
  if (std::holds_alternative<NeutralId>(owner)) {
    list.AddRectFilled(at(-0.8F, -0.8F), at(0.8F, 0.8F), fill);
  } else if (std::get<SideId>(owner).index == 0) {
    list.AddCircleFilled(centre, radius * 0.95F, fill);
  } else {
    list.AddTriangleFilled(at(0, -1), at(1.05F, 0.85F), at(-1.05F, 0.85F), fill);
  }
}

void DrawVerdictMark(ImDrawList& list, ImVec2 centre, float radius, Verdict verdict) {
  const auto at = [&](float x, float y) { return centre + ImVec2(x, y) * radius; };
  const auto stroke = [&](std::initializer_list<ImVec2> points) {
    for (const ImVec2 point : points) list.PathLineTo(at(point.x, point.y));
    list.PathStroke(colour::kBackground, 0, radius * 0.24F);
  };
  const Colour fill = ColourOf(verdict);
  if (verdict == Verdict::kLegal) {
    list.AddCircleFilled(centre, radius, fill);
    stroke({{-0.5F, 0}, {-0.14F, 0.38F}, {0.5F, -0.36F}});
  } else if (verdict == Verdict::kClose) {
    list.AddQuadFilled(at(0, -1.2F), at(1.2F, 0), at(0, 1.2F), at(-1.2F, 0), fill);
    stroke({{-0.3F, -0.25F}, {-0.2F, -0.5F}, {0.2F, -0.5F}, {0.3F, -0.2F}, {0, 0}, {0, 0.22F}});
    list.AddCircleFilled(at(0, 0.52F), radius * 0.15F, colour::kBackground);
  } else {
    list.AddRectFilled(at(-0.95F, -0.95F), at(0.95F, 0.95F), fill, radius * 0.2F);
    stroke({{-0.45F, -0.45F}, {0.45F, 0.45F}});
    stroke({{-0.45F, 0.45F}, {0.45F, -0.45F}});
  }
}

void DrawVerdictMark(ImDrawList& list, ImVec2 centre, float radius, Badge badge) {
  if (badge != Badge::kRecorded) {
    return DrawVerdictMark(list, centre, radius, static_cast<Verdict>(badge));
  }
  list.AddCircle(centre, radius * 0.92F, colour::kMuted, 0, radius * 0.16F);
  for (const float down : {-0.24F, 0.24F}) {
    list.AddLine(centre + ImVec2(-0.45F, down) * radius, centre + ImVec2(0.45F, down) * radius,
                 colour::kMuted, radius * 0.16F);
  }
}

void DrawDie(ImDrawList& list, ImVec2 centre, float side, int face) {
  const ImVec2 half(side / 2, side / 2);
  list.AddRectFilled(centre - half, centre + half, colour::kText, side / 6);
  const auto pips = [&](float x, float y) {
    for (const float way : {-0.27F, 0.27F}) {
      list.AddCircleFilled(centre + ImVec2(x, y) * (side * way), side / 10, colour::kBackground);
    }
  };
  if (face % 2 == 1) pips(0, 0);
  if (face >= 2) pips(1, -1);
  if (face >= 4) pips(1, 1);
  if (face == 6) pips(1, 0);
}

void ApplyTheme(float scale) {
  Ui().scale = scale;
  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  style.WindowPadding = {14, 12};
  style.FramePadding = {10, 6};
  style.ItemSpacing = {8, 8};
  style.CellPadding = {6, 4};
  style.WindowRounding = style.PopupRounding = 8;
  style.FrameRounding = style.GrabRounding = 5;
  style.ScrollbarSize = 12;
  style.ScaleAllSizes(scale);

  ImGui::StyleColorsDark();
  SetColours({ImGuiCol_Text}, colour::kText);
  SetColours({ImGuiCol_TextDisabled}, colour::kMuted);
  SetColours({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive},
             colour::kPanel);
  SetColours({ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg}, 0);
  SetColours({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg,
              ImGuiCol_TableBorderLight, ImGuiCol_Separator},
             colour::kRaised);
  SetColours({ImGuiCol_Border, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Header,
              ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab,
              ImGuiCol_TableBorderStrong},
             colour::kLine);
  SetColours({ImGuiCol_HeaderHovered}, Faded(colour::kLine, 0.6F));
  SetColours({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg},
             Faded(colour::kAccent, 0.35F));
  SetColours(
      {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram},
      colour::kAccent);
  SetColours({ImGuiCol_ModalWindowDimBg}, Faded(colour::kBackground, 0.6F));
}

}  // namespace umpire::overlay
