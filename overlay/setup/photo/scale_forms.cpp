#include "overlay/setup/photo/scale_forms.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/setup/card.h"
#include "overlay/setup/form.h"
#include "rules/vocabulary/words.h"

namespace umpire::overlay::setup {
namespace {

namespace request = session::request;
using session::PairedPhoto;

std::string GameTitleOf(const PairedPhoto& paired) {
  return TitleOf({.file = paired.game_file, .title = paired.game.title});
}

std::string BasesFound(const PairedPhoto& paired) {
  return fmt::format("{} of {} found", paired.survey.bases.size(),
                     CountInWords(paired.marked_bases, "base"));
}

}  // namespace

PhotoRequest DrawGameChoice(const session::PhotoView& view, FileChooser& chooser) {
  constexpr std::size_t kMostOffered = 5;
  PhotoRequest asked;
  SectionHeading("Which game is in this photo?");
  Hint("Its markers give the scale, and say which base is which.");
  std::size_t offered = 0;
  for (const auto& paired : view.fitting_games) {
    const WithId row(offered++);
    if (Card(GameTitleOf(*paired),
             BasesFound(*paired) + "  ·  " + paired->game_file.filename().string())) {
      asked = request::PairWithGame{paired->game_file};
    }
  }
  for (const session::RecentFile& recent : view.recent_games) {
    const auto is_it = [&](const auto& paired) { return paired->game_file == recent.file; };
    if (offered >= kMostOffered || std::ranges::any_of(view.fitting_games, is_it)) continue;
    const WithId row(offered++);
    if (RecentFileCard(recent)) asked = request::PairWithGame{recent.file};
  }
  if (Card("Choose a game file", "Or a match of the game", view.fitting_games.empty())) {
    chooser.Open({"Choose the photo's game", {".yaml", ".yml", ".match"}, view.file.parent_path()});
  }
  if (Card("Measure with no game", "By a sheet of A4 or Letter paper in the photo")) {
    asked = request::MeasureByPaper{};
  }
  return asked;
}

PhotoRequest DrawPairedGame(const PairedPhoto& paired) {
  SectionHeading(paired.game.title.empty() ? "The game" : paired.game.title);
  Hint(paired.game_file.filename().string());
  ImGui::AlignTextToFramePadding();
  VerdictMark(session::MarkersFit(paired) ? Verdict::kLegal : Verdict::kClose);
  Text(BasesFound(paired));
  SameLineIfRoom(ButtonWidth("Another game"));
  return Button("Another game") ? PhotoRequest(request::ChooseAnotherGame{}) : std::nullopt;
}

PhotoRequest DrawPaperFields(const session::PhotoView& view) {
  session::PaperInPhoto paper = view.paper;
  SectionHeading("The sheet of paper");
  if (paper.corners.size() < session::PaperInPhoto::kCorners) {
    if (!view.paper_was_found) {
      Paragraph("No sheet was found. An A4 or Letter sheet must lie flat in view.");
    }
    Paragraph(fmt::format("Click its four corners: {} to go.",
                          session::PaperInPhoto::kCorners - paper.corners.size()));
  } else {
    std::size_t size = paper.size ? static_cast<std::size_t>(*paper.size) + 1 : 0;
    SegmentedControl("Size", size, {"Either", "A4", "Letter"});
    paper.size = size > 0 ? std::optional(static_cast<calibration::Paper>(size - 1)) : std::nullopt;
    if (!view.paper_refusal.empty()) Banner(Tone::kWarning, view.paper_refusal);
    if (Button("Click its corners again")) paper.corners.clear();
    if (view.paper_fit) {
      ImGui::SameLine();
      Text(fmt::format("Taken as {}", PaperName(view.paper_fit->paper)), colour::kMuted);
    }
  }
  if (view.ruler.ends.empty() && Button("Measure by a game's markers instead")) {
    return request::ChooseAnotherGame{};
  }
  return paper != view.paper ? PhotoRequest(request::SetPaper{paper}) : std::nullopt;
}

void DrawEndThings(const PairedPhoto& paired, session::PhotoRuler& ruler) {
  for (std::size_t i = 0; i < ruler.ends.size(); ++i) {
    const char* label = i == 0 ? "A is" : "B is";
    const std::optional<vision::MeasureTarget> thing = session::ThingAt(paired, ruler.ends[i]);
    const std::string name = thing ? session::NameOfThing(paired.game, *thing) : "";
    if (name.empty()) {
      SummaryRow(label, thing ? "The point clicked" : "Off the table");
      continue;
    }
    std::size_t chosen = ruler.point_only.at(i) ? 1 : 0;
    Choice(label, chosen, {name, "The point clicked"});
    ruler.point_only.at(i) = chosen == 1;
  }
}

void DrawEndHeights(session::PhotoRuler& ruler) {
  enum : std::size_t { kUnsure, kOnTable, kGiven };
  for (std::size_t i = 0; i < ruler.heights.size(); ++i) {
    const WithId id(i);
    std::optional<Millimetres>& height = ruler.heights.at(i);
    std::size_t kind = height == 0_mm ? kOnTable : kGiven;
    if (!height) kind = kUnsure;
    if (Choice(i == 0 ? "A is" : "B is", kind,
               {"On a base or the table", "On the table", "At a height that I know"})) {
      height = kind == kGiven ? 3_mm : 0_mm;
      if (kind == kUnsure) height.reset();
    }
    if (kind == kGiven) LengthField("Base height", *height, DisplayUnit::kMillimetres, 0.1_mm);
  }
}

}  // namespace umpire::overlay::setup
