#include "overlay/setup/form.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "record/limits.h"
#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/marker_allocation.h"

namespace umpire::overlay::setup {

float FormWidth() { return std::min(Px(380), ImGui::GetContentRegionAvail().x * 0.45F); }

void SectionHeading(std::string_view title) {
  if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y + Px(1)) ImGui::Dummy({0, Px(2)});
  Paragraph(title, colour::kAccent, Font::kStrong);
}

void SummaryRow(std::string_view label, std::string_view words) {
  FieldLabel(label);
  Paragraph(words);
}

bool DismissableBanner(Tone tone, std::string_view text) {
  return !text.empty() && Banner(tone, text, true);
}

bool NameField(std::string_view label, std::string& name,
               const std::function<std::vector<std::string>()>& taken) {
  return ParsedField(label, std::string(name), [&](const std::string& typed) {
    name = session::CheckedName(typed, name, taken());
  });
}

void MarkerField(std::string_view label, const Game& game, MarkerId& marker) {
  ParsedField(label, std::to_string(marker.value), [&](const std::string& typed) {
    const double number = record::ParseNumber(typed);
    if (number != std::floor(number)) throw InputError("Give a whole number.");
    session::RenumberMarker(game, marker, {static_cast<int>(std::clamp(number, -1., 1e6))});
  });
}

bool OptionalLengthField(std::string_view label, std::optional<Millimetres>& length,
                         DisplayUnit display, Millimetres least) {
  const std::string shown = length ? FormatLength(*length, display) : "";
  constexpr std::array kUnitHints{"In mm", "In cm", "In inches"};
  const auto take = [&](const std::string& typed) {
    if (record::TidyName(typed).empty()) return length.reset();
    const Millimetres parsed = record::ParseLength(typed, display);
    if (parsed < least || parsed > record::limit::kLength) {
      throw InputError(fmt::format("Give a length from {} to {}, or leave it empty.",
                                   FormatLength(least, display),
                                   FormatLength(record::limit::kLength, display)));
    }
    length = parsed;
  };
  return ParsedField(label, shown, take, kUnitHints.at(static_cast<std::size_t>(display)));
}

bool DisplayUnitField(DisplayUnit& display) {
  return EnumSegments("Measure in", display, {"mm", "cm", "inches"});
}

Grid::Grid(const char* id, const std::vector<Column>& columns, float height)
    : shown_(ImGui::BeginTable(id, static_cast<int>(columns.size()),
                               height != 0 ? ImGuiTableFlags_ScrollY : 0, {0, height})) {
  if (!shown_) return;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const Column& column : columns) {
    ImGui::TableSetupColumn(
        column.heading,
        column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
        Px(column.width));
  }
  for (const Column& column : columns) {
    ImGui::TableNextColumn();
    Text(column.heading, colour::kMuted, Font::kSmall);
  }
}

Grid::~Grid() {
  if (shown_) ImGui::EndTable();
}

bool RemoveButton() {
  return Button("×", {.tooltip = "Remove", .width = ImGui::GetContentRegionAvail().x});
}

}  // namespace umpire::overlay::setup
