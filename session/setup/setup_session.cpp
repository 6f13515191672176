#include "session/setup/setup_session.h"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/lens_file.h"
#include "record/army_file.h"
#include "record/army_list.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/overloaded.h"
#include "rules/vocabulary/words.h"
#include "session/output_kinds.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/game_checks.h"

namespace umpire::session {
namespace {

std::string DescribeImport(const std::filesystem::path& file, const Muster& muster) {
  const std::vector<std::string>& warnings = muster.warnings;
  constexpr std::size_t kMostShown = 3;
  std::string note = "Imported " + CountInWords(muster.units.size(), "unit") + ".";
  if (!muster.spares.empty()) {
    note += fmt::format(" {} with this game. The Kit step prints spares for just those.",
                        muster.spares.size() == 1
                            ? "One marker clashes"
                            : fmt::format("{} markers clash", muster.spares.size()));
  } else if (!muster.kept.empty()) {
    note += " Their markers serve as they are printed.";
  }
  for (std::size_t i = 0; i < std::min(warnings.size(), kMostShown); ++i) {
    const bool names_file = warnings[i].starts_with(file.string());
    note += "\n" + (names_file ? file.filename().string() + warnings[i].substr(file.string().size())
                               : warnings[i]);
  }
  if (warnings.size() <= kMostShown) return note;
  return note + "\nAnd " + CountInWords(warnings.size() - kMostShown, "more note") + ".";
}

}  // namespace

SetupSession::SetupSession(SetupHost& host, ToSetup start)
    : host_(host),
      view_{.camera = std::move(start.camera)},
      history_(start.game),
      saver_(host, std::move(start.saved), std::move(start.recovery_copy)) {
  // A file dialog can only begin in a folder that is there.
  host_.executor([folder = saver_.Folder()] {
    std::error_code reported_by_a_later_write;
    std::filesystem::create_directories(folder, reported_by_a_later_write);
  });
}

void SetupSession::Submit(const RequestOf<Body>& request) {
  // Nothing may change between a save and whatever follows it.
  if (!MaySetUp(request.by) || IsLocked()) return;
  const Overloaded handle{
      [&](const GameEdit& change) { Edit(change); },
      [&](request::CommitEdits) { history_.Commit(); },
      [&](request::UndoEdit) { history_.Undo(); },
      [&](request::RedoEdit) { history_.Redo(); },
      [&](const request::ImportArmy& wanted) { ImportArmy(wanted); },
      [&](const request::SaveArmy& wanted) { SaveArmy(wanted); },
      [&](const request::SaveKit& wanted) { SaveKit(wanted); },
      [&](request::ShowKit) {
        StartWork([show = host_.show_document, file = view_.kit.file] {
          show(file);
          return Completion();
        });
      },
      [&](request::ListWebcams) { StartListingWebcams(listing_webcams_, view_.webcams); },
      [&](const request::ChooseCamera& wanted) { ChooseCamera(wanted.address); },
      [&](const request::ChooseFurtherCameras& wanted) { view_.camera.further = wanted.addresses; },
      [&](request::RunCamera wanted) { camera_runs_ = wanted.on; },
      [&](request::SeekVideo wanted) { feed_.Seek(wanted.moment); },
      [&](const request::UseLens& wanted) { UseLens(wanted.file); },
      [&](request::WatchBoard wanted) { lens_.Watch(wanted.on); },
      [&](const request::AddBoardViews& wanted) {
        view_.error_banner.clear();
        lens_.AddFile(wanted.file);
      },
      [&](request::FitLens) {
        view_.error_banner.clear();
        lens_.Fit(saver_.Folder(), [this](const auto& file) { view_.camera.lens = file; });
      },
      [&](request::ForgetBoardViews) { lens_.Reset(); },
      [&](const request::SaveGame& wanted) {
        Save(wanted.file, [this] {
          view_.saved_banner =
              "Saved as " + saver_.Saved().file.string() + ". " + saver_.OldTextNote();
        });
      },
      [&](request::SaveAndPlay wanted) {
        Save({}, [this, wanted] { StartPlaying(wanted.record_video); });
      },
      [&](const request::LeaveSetup& wanted) { Leave(wanted); },
      [&](request::DismissBanners) {
        view_.error_banner = view_.import_banner = view_.saved_banner = "";
      }};
  std::visit(handle, request.what);
}

void SetupSession::Poll() {
  saver_.Poll(history_.Committed(), view_.error_banner);
  for (BackgroundTask* task : {&validating_, &listing_webcams_, &starting_}) {
    task->Poll(view_.error_banner);
  }
  if (IsLocked()) return;
  working_.Poll(view_.error_banner);
  if (validated_ != history_.Committed() && !validating_.Busy()) Validate();
  if (camera_runs_) feed_.Poll(view_.camera, history_.Committed());
  SizeMarkersForCamera();
  lens_.Poll(feed_.View().picture, view_.error_banner);
}

SetupView SetupSession::View() const {
  SetupView view = view_;
  view.game = history_.Current();
  view.uncommitted = view.game != history_.Committed();
  view.can_undo = history_.CanUndo();
  view.can_redo = history_.CanRedo();
  view.file = saver_.Saved().file;
  view.folder = saver_.Folder();
  view.unsaved = *view.game != saver_.Saved().game;
  view.saving_drops_comments = view.unsaved && saver_.Saved().has_comments;
  if (view.unsaved) view.saved_banner.clear();
  const std::vector<std::string>& of_file = saver_.Saved().warnings;
  view.warnings.insert(view.warnings.begin(), of_file.begin(), of_file.end());
  view.feed = feed_.View();
  view.lens = lens_.View();
  view.kit.outdated = game_of_kit_ && !PrintedKitSuffices(*game_of_kit_, *view.game);
  for (const Unit& unit : view.game->units) {
    for (const Base& base : unit.bases) {
      for (const BaseMarker& marker : base.markers) {
        const auto came = brought_.find(marker.id);
        if (came != brought_.end() && came->second == base) view.already_printed.insert(marker.id);
      }
    }
  }
  view.working = working_.Busy();
  view.locked = IsLocked();
  return view;
}

void SetupSession::Edit(const GameEdit& change) {
  try {
    history_.Change(Edited(*history_.Current(), change));
  } catch (const InputError& refusal) {
    view_.error_banner = refusal.what();
  }
}

void SetupSession::Validate() {
  validated_ = history_.Committed();
  validating_.Start(
      [this, game = validated_, has_camera = !view_.camera.address.empty()]() -> Completion {
        const std::vector<std::string> errors = ValidationErrors(*game);
        std::vector<std::string> warnings;
        if (errors.empty()) warnings = PlayabilityWarnings(*game, has_camera);
        return [this, errors, warnings] {
          view_.errors = errors;
          view_.warnings = warnings;
        };
      });
}

void SetupSession::ImportArmy(const request::ImportArmy& wanted) {
  StartWork([this, wanted]() -> Completion {
    return [this, wanted, list = record::ImportArmyList(wanted.file, std::nullopt)] {
      Game game = *history_.Current();
      if (std::ranges::count(OwnersOf(game), wanted.owner) == 0) return;  // Undone meanwhile.
      const Muster muster =
          AddArmyList(game, wanted.owner, list, FirstMarkerOfArmy(wanted.file.stem().string()));
      view_.import_banner = DescribeImport(wanted.file, muster);
      for (const UnitId unit : muster.units) {
        for (const Base& base : game.units[unit].bases) {
          for (const BaseMarker& marker : base.markers) {
            if (muster.kept.contains(marker.id)) brought_[marker.id] = base;
          }
        }
      }
      history_.Change(std::move(game));
    };
  });
}

void SetupSession::SaveArmy(const request::SaveArmy& wanted) {
  StartWork([this, wanted, game = history_.Current()]() -> Completion {
    record::OutputFile(wanted.file, record::ArmyFileKind(), {})
        .Write(record::ArmyToYaml(*game, wanted.owner, wanted.file.stem().string()));
    return [this, wanted] {
      view_.import_banner =
          fmt::format("The army is saved as {}. Bring that file and its markers to any game.",
                      wanted.file.string());
    };
  });
}

// Once, for a new game whose table shows nothing that is printed yet.
void SetupSession::SizeMarkersForCamera() {
  const std::shared_ptr<const SurveyAttempt>& attempt = feed_.View().attempt;
  if (!attempt || !IsLiveCamera(view_.camera.address) || std::exchange(markers_are_sized_, true))
    return;
  const bool is_new = saver_.Saved().file.empty() && !game_of_kit_ &&
                      history_.Current()->marker_size == Game().marker_size;
  if (is_new && !attempt->survey && attempt->anchors.empty()) {
    Edit(edit::SetMarkerSize{attempt->advised_marker_size});
  }
}

void SetupSession::SaveKit(const request::SaveKit& wanted) {
  const bool is_to_print = wanted.file.empty();
  const std::filesystem::path file =
      is_to_print ? saver_.Folder() / (FileStem(history_.Current()->title) + "-kit.pdf")
                  : wanted.file;
  StartWork([this, wanted, file, is_to_print, game = history_.Current()]() -> Completion {
    const record::OutputFile output(file, PdfKind(), {});
    calibration::KitOptions options = wanted.options;
    options.spare_cards = UsualCards(*game);
    const calibration::Kit kit = calibration::MakeKit(ModelOf(*game), options);
    output.Write(kit.pdf);
    const SavedKit saved{file, kit.pages, kit.label_pages, kit.cuts, kit.warnings};
    return [this, game, saved, is_to_print] {
      view_.kit = saved;
      game_of_kit_ = game;
      if (is_to_print) Submit({kSharedScreen, request::ShowKit{}});
    };
  });
}

void SetupSession::ChooseCamera(const std::string& address) {
  if (address == view_.camera.address) return;
  // Another camera's lens would measure wrongly.
  if (!view_.camera.address.empty()) view_.camera.lens.clear();
  view_.camera.address = address;
  validated_.reset();
}

void SetupSession::UseLens(const std::filesystem::path& file) {
  lens_.Watch(false);
  StartWork([this, file]() -> Completion {
    if (!file.empty()) static_cast<void>(calibration::ReadLens(file));  // Throws if it is no lens.
    return [this, file] { view_.camera.lens = file; };
  });
}

void SetupSession::Save(const std::filesystem::path& file, const Completion& then) {
  view_.error_banner.clear();
  history_.Commit();
  saver_.Save(*history_.Current(), view_.camera, file, then);
}

void SetupSession::StartPlaying(bool record_video) {
  feed_.Close();
  const SavedGame& saved = saver_.Saved();
  const RecentFile game{RecentFile::Kind::kGame, saved.file, saved.game.title, view_.camera};
  starting_.Start([this, host = &host_, game, record_video]() -> Completion {
    return [this, match = std::make_shared<ToMatch>(StartMatch(*host, game, record_video))] {
      match->notice = saver_.OldTextNote();
      next_ = std::move(*match);
      over_ = true;
    };
  });
}

void SetupSession::Leave(const request::LeaveSetup& wanted) {
  const auto go = [this, wanted] {
    next_ = wanted.exit ? NextScreen(ToExit{}) : NextScreen(ToStartScreen{});
    over_ = true;
  };
  wanted.save ? Save({}, go) : saver_.Discard(go);
}

void SetupSession::StartWork(std::function<Completion()> work) {
  view_.error_banner.clear();
  working_.Start(std::move(work));
}

}  // namespace umpire::session
