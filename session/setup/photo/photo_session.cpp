#include "session/setup/photo/photo_session.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/match.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/overloaded.h"
#include "session/output_kinds.h"
#include "vision/stills/evidence_picture.h"

namespace umpire::session {

using Stage = PhotoView::Stage;

PhotoSession::PhotoSession(SetupHost& host, ToPhoto start)
    : host_(host),
      photo_(std::move(start.photo)),
      view_{.is_of_match = start.game != nullptr,
            .file = std::move(start.file),
            .picture = {.colour = photo_.pixels, .squared = true}} {
  searching_.Start(
      [this, &host, file = view_.file, given = photo_, game = start.game]() -> Completion {
        const vision::Photo photo = given.pixels.empty() ? vision::LoadPhoto(file) : given;
        std::vector<RecentFile> games = host.recent.Read();
        std::erase_if(games, [](const auto& one) { return one.kind != RecentFile::Kind::kGame; });
        const GameSearch search =
            game ? SearchOneGame(photo.pixels, *game) : SearchRecentGames(photo.pixels, games);
        return [this, photo, games, search] {
          photo_ = photo;
          view_.picture.colour = photo.pixels;
          view_.recent_games = games;
          view_.fitting_games = search.fitting;
          if (search.fitting.size() == 1) return UseGame(search.fitting.front());
          search.has_anchors ? Enter(Stage::kChoosingGame) : FindPaper();
        };
      });
}

void PhotoSession::Submit(const RequestOf<Body>& request) {
  const bool leaves = std::holds_alternative<request::OpenFile>(request.what);
  if (!MaySetUp(request.by) || (photo_.pixels.empty() && !leaves)) return;
  const Overloaded handle{
      [&](const request::PairWithGame& wanted) { PairWithGame(wanted.file); },
      [&](request::ChooseAnotherGame) { Enter(Stage::kChoosingGame); },
      [&](const request::AddPhoto& wanted) { AddPhoto(wanted.file); },
      [&](request::MeasureByPaper) { FindPaper(); },
      [&](const request::SetPaper& wanted) {
        const bool moved = wanted.paper.corners != view_.paper.corners;
        SetPaper(wanted.paper, moved ? vision::ClickSigma(photo_.pixels.size()) : corner_doubt_);
      },
      [&](const request::SetRuler& wanted) {
        view_.ruler = wanted.ruler;
        Measure();
      },
      [&](const request::SaveEvidence& wanted) { SaveEvidence(wanted.file); },
      [&](const request::OpenFile& wanted) { next_ = ToStartScreen{wanted.file}; },
      [&](request::DismissBanners) { view_.error.clear(); }};
  std::visit(handle, request.what);
}

void PhotoSession::Poll() {
  for (BackgroundTask* task : {&searching_, &drawing_, &saving_}) task->Poll(view_.error);
  fitting_paper_.Poll(view_.paper_refusal);
  if (view_.stage == Stage::kSearching && !searching_.Busy()) view_.stage = Stage::kChoosingGame;
  view_.is_adding_photo = view_.stage == Stage::kByGame && searching_.Busy();
  if (!fitting_paper_.Busy() && std::exchange(paper_fit_due_, false)) FitPaper();
  if (drawing_.Busy() || !std::exchange(drawing_due_, false)) return;
  drawing_.Start([this, draw = EvidenceDrawing()]() -> Completion {
    return [this, picture = draw()] {
      if (view_.evidence && !drawing_due_) view_.evidence_picture = picture;
    };
  });
}

void PhotoSession::Enter(Stage stage) {
  view_.stage = stage;
  view_.error.clear();
  view_.ruler.ends.clear();
  view_.ruler.dragged.clear();
  Measure();
}

void PhotoSession::PairWithGame(const std::filesystem::path& file) {
  Enter(Stage::kSearching);
  searching_.Start([this, host = &host_, file, pixels = photo_.pixels]() -> Completion {
    const auto paired = std::make_shared<const PairedPhoto>(PairPhoto(pixels, file));
    // So that the next photo of this game finds it. One that is listed keeps its camera.
    if (MarkersFit(*paired) && !record::Match::IsMatch(file) &&
        std::ranges::count(host->recent.Read(), file, &RecentFile::file) == 0) {
      host->recent.Add({RecentFile::Kind::kGame, file, paired->game.title});
    }
    return [this, paired] { UseGame(paired); };
  });
}

void PhotoSession::UseGame(const std::shared_ptr<const PairedPhoto>& paired) {
  view_.paired = paired;
  view_.ruler.display = paired->game.display;
  Enter(Stage::kByGame);
}

void PhotoSession::AddPhoto(const std::filesystem::path& file) {
  if (view_.stage != Stage::kByGame) return;
  view_.error.clear();
  searching_.Start([this, file, first = view_.paired, pixels = photo_.pixels]() -> Completion {
    return [this,
            paired = std::make_shared<const PairedPhoto>(WithFurtherPhoto(*first, pixels, file))] {
      view_.paired = paired;
      Measure();
    };
  });
}

void PhotoSession::FindPaper() {
  Enter(Stage::kSearching);
  searching_.Start([this, pixels = photo_.pixels]() -> Completion {
    return [this, found = vision::FindSheet(pixels)] {
      Enter(Stage::kByPaper);
      view_.paper_was_found = found.has_value();
      if (found) SetPaper({{found->at.begin(), found->at.end()}, view_.paper.size}, found->doubt);
    };
  });
}

void PhotoSession::SetPaper(const PaperInPhoto& paper, calibration::Pixels corner_doubt) {
  view_.paper = paper;
  corner_doubt_ = corner_doubt;
  paper_fit_due_ = true;
  view_.paper_fit.reset();
  Measure();
}

void PhotoSession::FitPaper() {
  view_.paper_refusal.clear();
  if (view_.paper.corners.size() != PaperInPhoto::kCorners) return;
  vision::SheetCorners corners{.doubt = corner_doubt_};
  std::ranges::copy(view_.paper.corners, corners.at.begin());
  fitting_paper_.Start([this, photo = photo_, corners, size = view_.paper.size]() -> Completion {
    return [this, fit = vision::FitSheet(photo, corners, {.paper = size})] {
      if (paper_fit_due_) return;  // The corners have moved since.
      view_.paper_fit = std::make_shared<const vision::Sheet>(fit);
      Measure();
    };
  });
}

void PhotoSession::Measure() {
  view_.evidence.reset();
  view_.evidence_picture = cv::Mat();
  view_.refusal.clear();
  view_.saved_as.clear();
  drawing_due_ = false;
  const bool by_game = view_.stage == Stage::kByGame;
  const bool by_paper = view_.stage == Stage::kByPaper && view_.paper_fit;
  if (view_.ruler.ends.size() != 2 || !(by_game || by_paper)) return;
  try {
    view_.evidence = by_game ? MeasureByGame() : MeasureByPaper();
  } catch (const InputError& refusal) {
    view_.refusal = refusal.what();
    return;
  }
  view_.evidence->display = view_.ruler.display;
  view_.evidence->notes.push_back(fmt::format("Photo: {}, {} × {} pixels.",
                                              view_.file.filename().string(), photo_.pixels.cols,
                                              photo_.pixels.rows));
  drawing_due_ = by_game;
}

vision::Evidence PhotoSession::MeasureByGame() const {
  const PhotoRuler& ruler = view_.ruler;
  const auto from = ThingAt(*view_.paired, ruler.ends[0], ruler.point_only[0]);
  const auto to = ThingAt(*view_.paired, ruler.ends[1], ruler.point_only[1]);
  if (!from || !to) {
    throw InputError(fmt::format("{} is off the table. Drag it onto the table.", from ? "B" : "A"));
  }
  return MeasureGap(*view_.paired, *from, *to, ruler.limit, ruler.dragged);
}

vision::Evidence PhotoSession::MeasureByPaper() const {
  const PhotoRuler& ruler = view_.ruler;
  vision::Evidence evidence = vision::MeasureOnSheet(
      *view_.paper_fit, {ruler.ends[0], ruler.heights[0]}, {ruler.ends[1], ruler.heights[1]});
  if (ruler.limit) {
    evidence.limit = {*ruler.limit, "given by the players",
                      vision::IsWithin(evidence.length, evidence.plus_minus, *ruler.limit)};
  }
  return evidence;
}

// It owns all that it needs, so it can be called in the background.
std::function<cv::Mat()> PhotoSession::EvidenceDrawing() const {
  const calibration::FittedCamera& fitted =
      view_.stage == Stage::kByGame ? view_.paired->survey.fitted : view_.paper_fit->fitted;
  return [evidence = *view_.evidence, pixels = photo_.pixels, camera = fitted.camera] {
    return vision::DrawEvidence(evidence, pixels, camera);
  };
}

void PhotoSession::SaveEvidence(const std::filesystem::path& file) {
  if (!view_.evidence) return;
  view_.error.clear();
  saving_.Start([this, file, photo = view_.file, draw = EvidenceDrawing()]() -> Completion {
    PictureFile(file, {photo.string()}).Save(draw());
    return [this, file] { view_.saved_as = file; };
  });
}

}  // namespace umpire::session
