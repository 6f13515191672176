// The ruler on a lone photo. Its scale comes from a game's markers, or else from a sheet of paper.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "session/picture.h"
#include "session/setup/next_screen.h"
#include "session/setup/photo/paired_photo.h"
#include "session/setup/shared_requests.h"
#include "vision/stills/sheet.h"

namespace umpire::session {

struct PhotoRuler {
  std::vector<calibration::PixelPoint> ends;  // Two at most.
  // By paper: how far above the table each end is, if that is known.
  std::array<std::optional<Millimetres>, 2> heights;
  // By a game: whether each end is the very point, and not the unit or terrain that is there.
  std::array<bool, 2> point_only{};
  DraggedOutlines dragged;
  std::optional<Millimetres> limit;
  DisplayUnit display = DisplayUnit::kMillimetres;
  bool operator==(const PhotoRuler&) const = default;
};

struct PaperInPhoto {
  static constexpr std::size_t kCorners = 4;
  std::vector<calibration::PixelPoint> corners;
  std::optional<calibration::Paper> size;  // Told from its shape if not given.
  bool operator==(const PaperInPhoto&) const = default;
};

struct PhotoView {
  enum class Stage { kSearching, kChoosingGame, kByGame, kByPaper };
  Stage stage = Stage::kSearching;
  bool is_of_match = false;  // A match goes on behind it.
  std::filesystem::path file;
  Picture picture;

  std::vector<RecentFile> recent_games;
  std::vector<std::shared_ptr<const PairedPhoto>> fitting_games;
  std::shared_ptr<const PairedPhoto> paired;  // Not null in kByGame.
  bool is_adding_photo = false;

  PaperInPhoto paper;
  bool paper_was_found = false;
  std::shared_ptr<const vision::Sheet> paper_fit;
  std::string paper_refusal;  // Why four corners have no fit.

  PhotoRuler ruler;
  std::optional<vision::Evidence> evidence;
  std::string refusal;       // Why two ends have no evidence.
  cv::Mat evidence_picture;  // In kByGame, a moment after there is evidence.
  std::filesystem::path saved_as;
  std::string error;
};

namespace request {

// clang-format off
struct PairWithGame { std::filesystem::path file; };
struct ChooseAnotherGame {};
struct AddPhoto { std::filesystem::path file; };
struct MeasureByPaper {};
struct SetPaper { PaperInPhoto paper; };
struct SetRuler { PhotoRuler ruler; };
struct SaveEvidence { std::filesystem::path file; };
// clang-format on

}  // namespace request

// OpenFile goes to the start screen, which opens the file if one is named.
using PhotoRequestBody =
    std::variant<request::PairWithGame, request::ChooseAnotherGame, request::AddPhoto,
                 request::MeasureByPaper, request::SetPaper, request::SetRuler,
                 request::SaveEvidence, request::OpenFile, request::DismissBanners>;

// Used as SetupHost describes. A photo with anchors in it is paired at once with the one recent
// game whose markers fit; if there are none or several, the player is asked.
class PhotoSession {
 public:
  using Body = PhotoRequestBody;

  PhotoSession(SetupHost& host, ToPhoto start);

  void Submit(const RequestOf<Body>& request);
  void Poll();
  [[nodiscard]] const PhotoView& View() const { return view_; }
  [[nodiscard]] std::optional<NextScreen> TakeNextScreen() { return std::exchange(next_, {}); }
  // The view must have evidence.
  [[nodiscard]] std::function<cv::Mat()> EvidenceDrawing() const;

 private:
  void Enter(PhotoView::Stage stage);
  void PairWithGame(const std::filesystem::path& file);
  void UseGame(const std::shared_ptr<const PairedPhoto>& paired);
  void AddPhoto(const std::filesystem::path& file);
  void FindPaper();
  void SetPaper(const PaperInPhoto& paper, calibration::Pixels corner_doubt);
  void FitPaper();
  void Measure();
  [[nodiscard]] vision::Evidence MeasureByGame() const;
  [[nodiscard]] vision::Evidence MeasureByPaper() const;
  void SaveEvidence(const std::filesystem::path& file);

  SetupHost& host_;
  vision::Photo photo_;
  PhotoView view_;
  calibration::Pixels corner_doubt_;
  // Each is begun only once the last of its kind is over, so that a drag does not pile them up.
  bool paper_fit_due_ = false, drawing_due_ = false;
  std::optional<NextScreen> next_;
  BackgroundTask searching_{host_.executor}, fitting_paper_{host_.executor};
  BackgroundTask drawing_{host_.executor}, saving_{host_.executor};
};

}  // namespace umpire::session
