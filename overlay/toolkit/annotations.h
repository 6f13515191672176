// Says in words what is drawn where, as an accessibility tree does. The shared widgets describe
// themselves; call these for a bare ImGui widget, or for something drawn by hand.
//
// The program discards the words. The window's tests link their own definitions in place of these,
// and so find things on screen without knowing a pixel.
#pragma once

#include <imgui.h>

#include <string_view>

namespace umpire::overlay {

enum class AnnotationKind { kText, kControl, kDisabled, kTable };

void Annotate(AnnotationKind kind, std::string_view text, ImVec2 low, ImVec2 high);

// For the ImGui item just drawn.
void AnnotateItem(AnnotationKind kind, std::string_view text);

// For the loop, after each frame. One that is like the last is not painted.
void EndAnnotatedFrame(bool painted);

}  // namespace umpire::overlay
