// Fields of a form. Each returns whether it changed its value in this frame.
//
// The label stands in a column to the left, and the field fills the rest of the line. A label that
// begins with ## is not shown, as in a table's cell, and tests find the field by the rest of it.
#pragma once

#include <imgui.h>

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire::overlay {

// What is being typed into fields, and chosen from them.
struct FieldEdits {
  struct RefusedText {
    std::string typed, cause;
    std::string shown;  // What the field's value was then.
    int last_frame = 0;
  };

  std::map<ImGuiID, RefusedText> refused;
  std::string last_edit;              // In the field that has the keyboard.
  std::optional<int> dropdown_frame;  // The last in which a dropdown was open.
};

// Puts a label in the left column, for a field of the caller's own.
void FieldLabel(std::string_view label);

bool Checkbox(std::string_view label, bool& value);

bool TextField(std::string_view label, std::string& text, std::string_view hint = {});

// Shows `shown` until it is edited. Then each change goes to `take`, which throws InputError for
// text that it cannot use: the field says why, and goes on saying so until it is mended or the
// value changes some other way. An empty field shows `hint`.
bool ParsedField(std::string_view label, const std::string& shown,
                 const std::function<void(const std::string&)>& take, const char* hint = "");

// Whether a field on screen holds text that it could not use.
[[nodiscard]] bool AnyFieldRefused();

// Takes lengths as files do, such as 12,5 cm or 1 1/2". A bare number is in `display`.
bool LengthField(std::string_view label, Millimetres& length, DisplayUnit display,
                 Millimetres least = {});

bool NumberField(std::string_view label, double& number, double least, double most);
bool NumberField(std::string_view label, int& number, int least, int most);

// A list that drops down. An index past the end shows "Choose". Escape closes it.
bool Choice(std::string_view label, std::size_t& chosen, const std::vector<std::string>& options);
[[nodiscard]] bool DropdownIsOpen();

// A few options side by side, with the chosen one lit.
bool SegmentedControl(std::string_view label, std::size_t& chosen,
                      const std::vector<std::string>& options);

}  // namespace umpire::overlay
