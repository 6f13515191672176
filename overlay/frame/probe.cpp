#include "overlay/frame/probe.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace umpire::overlay {
namespace {

std::string probe_lines;

const char* ProbeFile() {
  static const char* const kFile = std::getenv("UMPIRE_PROBE");
  return kFile;
}

}  // namespace

void Probe(ProbeKind kind, std::string_view text, ImVec2 low, ImVec2 high) {
  if (ProbeFile() == nullptr) return;
  std::string line(text);
  std::ranges::replace(line, '\n', ' ');
  probe_lines += fmt::format("{} {} {} {} {} {}\n", static_cast<int>(kind), low.x, low.y, high.x,
                             high.y, line);
}

void ProbeItem(ProbeKind kind, std::string_view text) {
  if (ProbeFile() == nullptr || !ImGui::IsItemVisible()) return;
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 clip_low = list.GetClipRectMin(), clip_high = list.GetClipRectMax();
  Probe(kind, text, {std::max(low.x, clip_low.x), std::max(low.y, clip_low.y)},
        {std::min(high.x, clip_high.x), std::min(high.y, clip_high.y)});
}

void StartProbeFrame() { probe_lines.clear(); }

void WriteProbe(std::size_t pauses_handled, std::size_t frames_painted) {
  if (ProbeFile() == nullptr) return;
  const std::string draft = std::string(ProbeFile()) + ".new";
  std::FILE* file = std::fopen(draft.c_str(), "wb");
  if (file == nullptr) return;
  fmt::print(file, "{} {}\n{}", pauses_handled, frames_painted, probe_lines);
  std::fclose(file);
  std::rename(draft.c_str(), ProbeFile());
}

}  // namespace umpire::overlay
