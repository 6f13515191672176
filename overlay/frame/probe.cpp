#include "overlay/frame/probe.h"

namespace umpire::overlay {

void Probe(ProbeKind, std::string_view, ImVec2, ImVec2) {}
void ProbeItem(ProbeKind, std::string_view) {}
void EndAnnotatedFrame(bool) {}

}  // namespace umpire::overlay
