#include "overlay/toolkit/ui_state.h"

#include <imgui.h>

#include <cassert>

namespace umpire::overlay {

UiState::UiState() { ImGui::GetIO().UserData = this; }

UiState& Ui() {
  assert(ImGui::GetIO().UserData != nullptr);
  return *static_cast<UiState*>(ImGui::GetIO().UserData);
}

}  // namespace umpire::overlay
