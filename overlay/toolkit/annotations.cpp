#include "overlay/toolkit/annotations.h"

namespace umpire::overlay {

void Annotate(AnnotationKind, std::string_view, ImVec2, ImVec2) {}
void AnnotateItem(AnnotationKind, std::string_view) {}
void EndAnnotatedFrame(bool) {}

}  // namespace umpire::overlay
