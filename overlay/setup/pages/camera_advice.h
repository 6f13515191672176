// What the camera sees and needs, with buttons that mend it. The Camera and Kit steps share it.
#pragma once

#include "overlay/setup/pages/page.h"

namespace umpire::overlay::setup {

[[nodiscard]] bool IsAnchorSeen(const session::SurveyAttempt& attempt, MarkerId marker);
// Whether the table shows no anchor at all, as before the kit is printed.
[[nodiscard]] bool IsBareTable(const session::SurveyAttempt& attempt);

// The size of marker that the camera needs, if it has a picture.
void DrawMarkerSizeAdvice(PageContext& context);
// The anchors and bases in view, the warnings, and how exact it will be.
void DrawSurveyReport(PageContext& context, const session::SurveyAttempt& attempt);

}  // namespace umpire::overlay::setup
