#include <fmt/core.h>

#include <bit>
#include <opencv2/core.hpp>
#include <set>

#include "app/board_option.h"
#include "app/commands/commands.h"
#include "app/progress.h"
#include "calibration/family_search.h"
#include "calibration/lens_file.h"
#include "calibration/lens_fit/calibrator.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"
#include "session/output_kinds.h"
#include "vision/sources/recording.h"
#include "vision/stills/photo.h"

namespace umpire::app {
namespace {

using calibration::ViewUse;

constexpr double kFramesFromAVideo = 120;

// Here the word "warning" is kept for a lens that should not be trusted.
void NoteOnView(const std::string& name, std::string_view what) {
  fmt::print(stderr, "{}: {}\n", name, what);
}

// Hands pictures to a calibrator, and keeps count.
class ViewGatherer {
 public:
  explicit ViewGatherer(const calibration::Board& board) : board_(board), calibrator_(board) {}

  // A phone tags each photo by how it was held, so all are turned to lie as the first one does.
  void AddPhoto(const std::string& file) {
    vision::Photo photo = vision::LoadPhoto(file);
    if (with_board_ == 0) quarter_turns_ = photo.quarter_turns;
    if (quarter_turns_ && photo.quarter_turns) {
      for (int turns = *photo.quarter_turns; turns != *quarter_turns_; turns = (turns + 1) % 4) {
        cv::rotate(photo.pixels, photo.pixels, cv::ROTATE_90_CLOCKWISE);
      }
    }
    const ViewUse use = Add(photo.pixels, file);
    if (use == ViewUse::kNoBoard)
      NoteOnView(file, "left out, since the board was not found in it.");
    if (use == ViewUse::kOtherSize)
      NoteOnView(file, "left out, since it is not the size of the first picture.");
  }

  void AddVideo(const std::string& file) {
    vision::Recording video({file});
    const Seconds step = video.Duration() / kFramesFromAVideo;
    Progress progress(0_s, video.Duration());
    Seconds due;
    bool other_size = false;
    while (const std::optional<vision::Frame> frame = video.Next()) {
      if (frame->Time() < due) continue;
      due = frame->Time() + step;
      other_size |=
          Add(frame->FullRangeGrey(), fmt::format("{} at {}", file, FormatClock(frame->Time()))) ==
          ViewUse::kOtherSize;
      progress.Reached(frame->Time());
      if (step > 3_s && due < video.Duration()) video.Seek(due);
    }
    progress.Clear();
    if (other_size) NoteOnView(file, "left out, since it is not the size of the first picture.");
    for (const std::string& damage : video.TakeWarnings()) fmt::print(stderr, "{}\n", damage);
  }

  [[nodiscard]] unsigned Pictures() const { return pictures_; }

  [[nodiscard]] calibration::LensReport Fit(bool is_kit_board) const {
    if (with_board_ == 0) {
      throw InputError(fmt::format("No view of the board was found in {} {}. {}", pictures_,
                                   pictures_ == 1 ? "picture" : "pictures",
                                   RemedyForNoBoard(is_kit_board)));
    }
    calibration::LensReport report = calibrator_.Fit();
    report.lens.quarter_turns = quarter_turns_;
    return report;
  }

 private:
  [[nodiscard]] std::string RemedyForNoBoard(bool is_kit_board) const {
    if (is_kit_board) return "Use the board from `umpire print`, or describe yours with --board.";
    if (board_.markers) {
      std::set<MarkerId> ids;
      for (int i = 0; i < board_.columns * board_.rows / 2; ++i)
        ids.insert({board_.markers->first.value + i});
      if (const auto family = FindOtherFamily(sample_, board_.markers->family, ids)) {
        return fmt::format("Its markers are of the family {}, not {}: correct that in --board.",
                           family->Name(), board_.markers->family.Name());
      }
    }
    return "Check --board: a ChArUco board counts squares, columns first, and a chessboard counts "
           "inner corners.";
  }

  ViewUse Add(const cv::Mat& picture, const std::string& name) {
    const ViewUse use = calibrator_.Add(picture, name).use;
    if (use == ViewUse::kNoBoard && std::has_single_bit(pictures_ + 1)) sample_ = picture.clone();
    ++pictures_;
    if (use != ViewUse::kNoBoard) ++with_board_;
    return use;
  }

  calibration::Board board_;
  calibration::LensCalibrator calibrator_;
  cv::Mat sample_;  // A picture from about the middle, kept while no board has been found.
  std::optional<int> quarter_turns_;
  unsigned pictures_ = 0, with_board_ = 0;
};

void PrintLensReport(const calibration::LensReport& report, unsigned pictures,
                     const std::string& output) {
  const calibration::Lens& lens = report.lens;
  fmt::print("Wrote {}, for pictures of {} x {}, from {} views chosen among {}.\n", output,
             lens.width, lens.height, report.views_used, pictures);
  fmt::print("  focal length   {:.1f} ± {:.1f} pixels\n", lens.fx.value,
             report.focal_plus_minus.value);
  fmt::print("  residual       {:.2f} pixels\n", report.residual.value);
  fmt::print("  good to        {:.1f} pixels, over nine tenths of the picture\n",
             report.plus_minus.value);
}

void RunCalibrate(const Arguments& arguments) {
  const std::optional<std::string> board = arguments.Optional("--board");
  const std::string output = arguments.Optional("--output").value_or("lens.yaml");
  const record::OutputFile lens_file(output, session::LensFileKind(), arguments.All("PHOTO"));
  ViewGatherer views(board ? ParseBoard(*board) : calibration::KitBoard());
  for (const std::string& file : arguments.All("PHOTO")) {
    if (vision::IsPhotoFile(file)) {
      views.AddPhoto(file);
    } else {
      views.AddVideo(file);
    }
  }
  const calibration::LensReport report = views.Fit(!board);
  for (const std::string& name : report.dropped) {
    NoteOnView(
        name,
        "left out, since it disagrees with the other views. It may be blurred, or the board bent.");
  }
  for (const std::string& warning : report.warnings) Warn(warning);
  lens_file.Write(LensToText(report.lens));
  PrintLensReport(report, views.Pictures(), output);
}

}  // namespace

Subcommand CalibrateCommand() {
  return {
      .name = "calibrate",
      .summary = "Measure a camera's lens from photos or a video of a calibration board",
      .example = "umpire calibrate samples/calibration/board.mp4 -o lens.yaml",
      .parameters = {{.name = "PHOTO",
                      .help = "Photos or videos of the board",
                      .takes = Takes::kSeveral,
                      .required = true},
                     {.name = "-o,--output",
                      .help = "The lens file to write (default: lens.yaml)",
                      .value_name = "FILE"},
                     {.name = "--board",
                      .help =
                          "A board other than the kit's: charuco:COLSxROWS:SQUARE:MARKER:FAMILY "
                          "(squares) or chessboard:COLSxROWS:SQUARE (inner corners)",
                      .value_name = "BOARD"}},
      .run = RunCalibrate};
}

}  // namespace umpire::app
