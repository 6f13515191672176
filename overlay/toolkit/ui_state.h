// What the shared widgets keep from one frame to the next.
#pragma once

#include <cstddef>

#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/fonts.h"
#include "overlay/toolkit/input.h"
#include "overlay/toolkit/job.h"

namespace umpire::overlay {

// Each ImGui context has one, which its window owns.
struct UiState {
  UiState();  // Attaches it to the current context, which must not be used once this is gone.
  UiState(const UiState&) = delete;
  UiState& operator=(const UiState&) = delete;

  float scale = 1;
  InputQueue input;
  FontCache fonts;
  FieldEdits fields;
  std::size_t texture_uploads = 0;  // So that the loop paints when only a picture has changed.
  BackgroundWork background;
};

// That of ImGui's current context.
[[nodiscard]] UiState& Ui();

}  // namespace umpire::overlay
