// Lets a test find things on screen by their words. While UMPIRE_PROBE names a file, the window
// keeps in it the rectangle and text of everything in the present frame. The shared widgets report
// themselves; call these for a bare ImGui widget, or for something drawn by hand.
#pragma once

#include <imgui.h>

#include <cstddef>
#include <string_view>

namespace umpire::overlay {

enum class ProbeKind { kText, kControl, kDisabled, kTable };

void Probe(ProbeKind kind, std::string_view text, ImVec2 low, ImVec2 high);

// For the ImGui item just drawn, unless it is scrolled out of sight.
void ProbeItem(ProbeKind kind, std::string_view text);

// For the loop. The file's first line is the two counts; each other is a kind's number, the left,
// top, right and bottom in pixels, and the text.
void StartProbeFrame();
void WriteProbe(std::size_t pauses_handled, std::size_t frames_painted);

}  // namespace umpire::overlay
