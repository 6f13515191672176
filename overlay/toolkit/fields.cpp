#include "overlay/toolkit/fields.h"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/ui_state.h"
#include "overlay/toolkit/widgets.h"
#include "record/numbers.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::overlay {
namespace {

std::string_view FieldName(std::string_view label) {
  return label.starts_with("##") ? label.substr(2) : label;
}

// Lays out the label, and returns the field's id.
std::string StartField(std::string_view label) {
  FieldLabel(label);
  ImGui::SetNextItemWidth(-FLT_MIN);
  return "##" + SafeLabel(FieldName(label));
}

void ReportField(std::string_view label, std::string_view value) {
  NeedGlyphs(value);
  AnnotateItem(AnnotationKind::kControl, FieldName(label));
  AnnotateItem(AnnotationKind::kText, value);
}

double NumberWithin(const std::string& typed, double least, double most) {
  const double number = record::ParseNumber(typed);
  if (number < least || number > most) {
    throw InputError(fmt::format("Give a number from {} to {}.", least, most));
  }
  return number;
}

}  // namespace

void FieldLabel(std::string_view label) {
  if (label.starts_with("##")) return;
  const float column = std::min(ImGui::GetContentRegionAvail().x * 0.38F, Px(170));
  const std::string shown = Ellipsized(label, column - Px(6));
  ImGui::AlignTextToFramePadding();
  Text(shown, colour::kMuted);
  if (shown != label) Tooltip(label);
  ImGui::SameLine(0, column - ImGui::GetItemRectSize().x);
}

bool Checkbox(std::string_view label, bool& value) {
  const std::string id = (label.starts_with("##") ? "##" : "") + SafeLabel(FieldName(label));
  const bool changed = ImGui::Checkbox(id.c_str(), &value);
  AnnotateItem(AnnotationKind::kControl, FieldName(label));
  return changed;
}

bool TextField(std::string_view label, std::string& text, std::string_view hint) {
  const std::string id = StartField(label);
  const bool changed = ImGui::InputTextWithHint(id.c_str(), std::string(hint).c_str(), &text);
  ReportField(label, text);
  return changed;
}

bool ParsedField(std::string_view label, const std::string& shown,
                 const std::function<void(const std::string&)>& take, const char* hint) {
  const std::string id = StartField(label);
  const ImGuiID key = ImGui::GetID(id.c_str());
  const int frame = ImGui::GetFrameCount();
  auto& refused_texts = Ui().fields.refused;
  std::string& last_edit = Ui().fields.last_edit;
  std::erase_if(refused_texts, [&](const auto& entry) {
    return entry.second.last_frame < frame - 1 ||
           (entry.first == key && entry.second.shown != shown);
  });
  std::string text = refused_texts.contains(key) ? refused_texts[key].typed : shown;
  bool changed =
      ImGui::InputTextWithHint(id.c_str(), hint, &text, ImGuiInputTextFlags_AutoSelectAll);
  ReportField(label, text);
  if (ImGui::IsItemActivated()) last_edit = text;
  // ImGui reports a change for as long as what is typed differs from what would be shown.
  changed = changed && text != last_edit;
  if (changed) {
    last_edit = text;
    try {
      take(text);
      refused_texts.erase(key);
    } catch (const InputError& error) {
      refused_texts[key] = {.typed = text, .cause = error.what(), .shown = shown};
      changed = false;
    }
  }
  if (const auto refused = refused_texts.find(key); refused != refused_texts.end()) {
    refused->second.last_frame = frame;
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        colour::kIllegal, Px(5), 0, Px(2));
    if (label.starts_with("##")) {
      Tooltip(refused->second.cause);
    } else {
      Paragraph(refused->second.cause, colour::kIllegal, Font::kSmall);
    }
  }
  return changed;
}

bool AnyFieldRefused() {
  return std::ranges::any_of(Ui().fields.refused, [](const auto& entry) {
    return entry.second.last_frame >= ImGui::GetFrameCount() - 1;
  });
}

bool LengthField(std::string_view label, Millimetres& length, DisplayUnit display,
                 Millimetres least) {
  return ParsedField(label, FormatLength(length, display), [&](const std::string& typed) {
    const Millimetres parsed = record::ParseLength(typed, display);
    if (parsed < least) {
      throw InputError(fmt::format("Give a length of {} or more.", FormatLength(least, display)));
    }
    length = parsed;
  });
}

bool NumberField(std::string_view label, double& number, double least, double most) {
  return ParsedField(label, fmt::format("{:g}", number),
                     [&](const std::string& typed) { number = NumberWithin(typed, least, most); });
}

bool NumberField(std::string_view label, int& number, int least, int most) {
  return ParsedField(label, std::to_string(number), [&](const std::string& typed) {
    const double parsed = NumberWithin(typed, least, most);
    if (parsed != std::floor(parsed)) throw InputError("Give a whole number.");
    number = static_cast<int>(parsed);
  });
}

bool Choice(std::string_view label, std::size_t& chosen, const std::vector<std::string>& options) {
  const std::string id = StartField(label);
  const std::string preview = chosen < options.size() ? options[chosen] : "Choose";
  if (!ImGui::BeginCombo(id.c_str(), SafeLabel(preview).c_str(), ImGuiComboFlags_HeightLarge)) {
    ReportField(label, preview);
    return false;
  }
  const std::size_t before = chosen;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const WithId row(i);
    if (!ListRow(options[i], i == chosen)) continue;
    chosen = i;
    ImGui::CloseCurrentPopup();
  }
  Ui().fields.dropdown_frame = ImGui::GetFrameCount();
  if (KeyWentDown(GLFW_KEY_ESCAPE)) ImGui::CloseCurrentPopup();
  ImGui::EndCombo();
  return chosen != before;
}

bool DropdownIsOpen() { return Ui().fields.dropdown_frame >= ImGui::GetFrameCount() - 1; }

bool SegmentedControl(std::string_view label, std::size_t& chosen,
                      const std::vector<std::string>& options) {
  FieldLabel(label);
  const WithId id(std::hash<std::string_view>()(label));
  const std::size_t before = chosen;
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {Px(3), Px(3)});
  for (std::size_t i = 0; i < options.size(); ++i) {
    const WithId part(i);
    if (i > 0) SameLineIfRoom(ButtonWidth(options[i]));
    if (Button(options[i], {.primary = i == before})) chosen = i;
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  return chosen != before;
}

}  // namespace umpire::overlay
