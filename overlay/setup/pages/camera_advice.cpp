#include "overlay/setup/pages/camera_advice.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/setup/form.h"
#include "rules/vocabulary/overloaded.h"
#include "rules/vocabulary/words.h"
#include "session/setup/edit/marker_allocation.h"

namespace umpire::overlay::setup {
namespace {

using session::SurveyAttempt;

// A button that changes a stated fact to the value that would mend the camera's fit.
void OfferCorrection(PageContext& context, const vision::Correction& correction) {
  const auto length = [&](Millimetres value) { return FormatLength(value, context.game.display); };
  const auto offer = [&](const std::string& label, session::GameEdit change) {
    if (Button(label, {.width = -1})) context.Edit(std::move(change));
  };
  std::visit(
      Overloaded{
          [&](const vision::TableSizeIs& size) {
            offer("Make the table " + length(size.width) + " by " + length(size.depth),
                  edit::ResizeTable{{size.width, size.depth}});
          },
          [&](const vision::MarkerSizeIs& marker) {
            offer("My base markers are " + FormatLength(marker.size, DisplayUnit::kMillimetres),
                  edit::SetMarkerSize{marker.size});
          },
          [&](const vision::CameraHeightIs& camera) {
            // With several, it is set for each in the Camera step.
            if (!context.game.camera_heights.empty()) return;
            offer("Set the camera height to " + length(camera.height),
                  edit::Set<&Game::camera_height>{camera.height});
          },
          [&](const vision::MarkerFamilyIs& family) {
            offer("Use markers of " + family.name, edit::Set<&Game::marker_family>{family.name});
          }},
      correction);
}

// The field or the step in which it is mended. Empty if it is mended on the table.
std::string_view WhereToMend(vision::SetupFault fault) {
  using enum vision::SetupFault;
  if (fault == kCameraHeightNeeded || fault == kCameraHeightWrong) {
    return " “Camera height” is in the Camera step.";
  }
  if (fault == kTableSize || fault == kPrintScale || fault == kAnchorsMisfit) {
    return " The table's size is in the Table step.";
  }
  if (fault == kBaseMarkerSize || fault == kMarkersTooSmall)
    return " Their size is in the Kit step.";
  if (fault == kLensDoesNotFit) return " The Lens step makes a new one.";
  if (fault == kMarkerOffItsLevel) return " Hills are traced in the Terrain step.";
  if (fault == kMarkersDisagree) return " The Armies step says where each marker is.";
  return "";
}

void DrawCameraWarnings(PageContext& context, const SurveyAttempt& attempt) {
  for (std::size_t i = 0; i < attempt.warnings.size(); ++i) {
    const WithId id(i);
    const vision::SetupWarning& warning = attempt.warnings[i];
    Banner(Tone::kWarning, warning.text + std::string(WhereToMend(warning.fault)));
    if (warning.correction) OfferCorrection(context, *warning.correction);
    if (warning.fault == vision::SetupFault::kLensDoesNotFit &&
        Button("Use no lens file", {.width = -1})) {
      context.Ask(request::UseLens{});
    }
  }
}

void DrawMarkersSeen(const Game& game, const SurveyAttempt& attempt) {
  const std::vector<Anchor> anchors = AnchorsOf(game);
  std::string unseen;
  std::size_t seen = 0;
  for (const Anchor& anchor : anchors) {
    if (IsAnchorSeen(attempt, anchor.marker)) {
      ++seen;
    } else {
      unseen += (unseen.empty() ? " Not seen: " : ", ") + std::to_string(anchor.marker.value);
    }
  }
  SectionHeading(attempt.survey && attempt.survey->views.size() > 1 ? "What the cameras see"
                                                                    : "What the camera sees");
  const Verdict enough = unseen.empty() ? Verdict::kLegal : Verdict::kClose;
  VerdictMark(attempt.survey ? enough : Verdict::kIllegal);
  Paragraph(fmt::format("{} of {} anchors.{}", seen, anchors.size(), unseen));
  if (!attempt.survey) return;
  const std::size_t found = attempt.survey->bases.size(), marked = session::CountMarkedBases(game);
  VerdictMark(found >= marked ? Verdict::kLegal : Verdict::kClose);
  Paragraph(fmt::format("{} of {}, so far.", found, CountInWords(marked, "base")));
}

void DrawExactness(const vision::Exactness& exactness) {
  SectionHeading("How exact it will be");
  Paragraph(fmt::format("Gaps to about ± {:.1f} mm, and ± {:.1f} mm at worst.",
                        exactness.typical_gap.value, exactness.worst_gap.value));
  Hint(
      "That holds 19 times in 20. A ruling that hangs on less is called close, for you to decide.");
}

}  // namespace

bool IsAnchorSeen(const SurveyAttempt& attempt, MarkerId marker) {
  if (!attempt.survey)
    return std::ranges::count(attempt.anchors, marker, &vision::AnchorInView::marker) > 0;
  return std::ranges::any_of(attempt.survey->views, [&](const vision::CameraView& view) {
    return std::ranges::count(view.fitted.anchors, marker, &Anchor::marker) > 0;
  });
}

bool IsBareTable(const SurveyAttempt& attempt) {
  return !attempt.survey && attempt.anchors.empty() &&
         std::ranges::none_of(attempt.warnings,
                              [](const auto& one) { return one.correction.has_value(); });
}

void DrawMarkerSizeAdvice(PageContext& context) {
  if (!context.view.feed.attempt) return;
  const Millimetres advised = context.view.feed.attempt->advised_marker_size;
  // Markers that are on the table already, and large enough, may stay as they are.
  const std::optional<vision::Survey>& survey = context.view.feed.attempt->survey;
  const bool are_in_use = survey && !survey->bases.empty();
  if (advised == 0_mm || (are_in_use && advised < context.game.marker_size)) return;
  if (advised == context.game.marker_size) {
    return Hint(fmt::format("Markers of {:g} mm are just what this camera needs.", advised.value));
  }
  Hint(fmt::format("This camera needs markers of {:g} mm or more, and the game's are {:g} mm.",
                   advised.value, context.game.marker_size.value));
  if (Button(
          fmt::format("Make the markers {:g} mm", advised.value),
          {.tooltip = "Any that are printed already must then be printed again.", .width = -1})) {
    context.Edit(edit::SetMarkerSize{advised});
  }
}

void DrawSurveyReport(PageContext& context, const SurveyAttempt& attempt) {
  DrawMarkersSeen(context.game, attempt);
  DrawCameraWarnings(context, attempt);
  if (attempt.survey) DrawExactness(attempt.survey->exactness);
}

}  // namespace umpire::overlay::setup
