#include "overlay/setup/keeper.h"

#include <atomic>
#include <mutex>

#include "overlay/frame/widgets.h"
#include "record/game_file.h"
#include "session/setup/game_checks.h"

namespace umpire::overlay::setup {

// Orders are given on the window's thread and carried out on others, so only the latest counts.
class Keeper::SpareCopy {
 public:
  explicit SpareCopy(std::filesystem::path file) : file_(std::move(file)) {}

  std::size_t NextOrder() { return ++latest_; }

  // With no game, removes the copy.
  void Keep(std::size_t order, const Game* game) {
    const std::scoped_lock lock(mutex_);
    if (order != latest_) return;
    try {
      if (game == nullptr) return void(std::filesystem::remove(file_));
      std::filesystem::create_directories(file_.parent_path());
      record::SaveGame(file_, *game);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // The last good copy stays. Saving proper, which the player is always offered, reports.
    }
  }

 private:
  std::filesystem::path file_;
  std::atomic<std::size_t> latest_ = 0;
  std::mutex mutex_;
};

Keeper::Keeper(Bench& bench, SavedGame saved, std::filesystem::path spare_copy)
    : bench_(bench),
      saved_(std::move(saved)),
      spare_(std::make_shared<SpareCopy>(std::move(spare_copy))) {}

void Keeper::Tend(Window& window) {
  saving_.Finish(window);
  checking_.Finish(window);
  const bool is_stale = checked_version_ != bench_.draft.Version() ||
                        checked_with_camera_ == bench_.rig.camera.empty();
  if (is_stale && !checking_.Busy() && !saving_.Busy() && !discarded_) Check();
}

void Keeper::Check() {
  checked_version_ = bench_.draft.Version();
  checked_with_camera_ = !bench_.rig.camera.empty();
  checking_.Start([this, game = bench_.draft.Settled(), has_camera = checked_with_camera_,
                   unsaved = bench_.draft.Settled() != saved_.game, spare = spare_,
                   order = spare_->NextOrder()]() -> Then {
    spare->Keep(order, unsaved ? &game : nullptr);
    const std::vector<std::string> faults = ValidationErrors(game);
    const auto doubts =
        faults.empty() ? PlayabilityWarnings(game, has_camera) : std::vector<std::string>();
    return [this, faults, doubts](Window&) {
      faults_ = faults;
      doubts_ = doubts;
    };
  });
}

void Keeper::Save(const std::filesystem::path& file, const Then& then) {
  bench_.draft.Settle();
  saving_.Start([this, then, file = file.empty() ? saved_.file : file, before = saved_,
                 game = bench_.draft.game, rig = bench_.rig, folder = bench_.folder,
                 desk = &bench_.desk, spare = spare_, order = spare_->NextOrder()]() -> Then {
    const SaveResult saving = file.empty() ? SaveAsNew(folder, game) : SaveOver(file, game, before);
    spare->Keep(order, nullptr);
    desk->Remember({FileKind::kGame, saving.saved.file, game.title, rig});
    return [this, then, saving](Window& window) {
      saved_ = saving.saved;
      bench_.folder = saved_.file.parent_path();
      news_ = "Saved as " + saved_.file.string() + ".";
      if (!saving.old_text.empty()) {
        old_text_note_ = "What the game's file held before is kept beside it, as " +
                         saving.old_text.filename().string() + ".";
        news_ += " " + old_text_note_;
      }
      if (then) then(window);
    };
  });
}

void Keeper::Discard(const Then& then) {
  discarded_ = true;
  saving_.Start([then, spare = spare_, order = spare_->NextOrder()] {
    spare->Keep(order, nullptr);
    return then;
  });
}

void Keeper::DrawNews() {
  saving_.DrawError();
  if (HasChanges()) news_.clear();
  if (!news_.empty() && Banner(Tone::kNote, news_, true)) news_.clear();
}

}  // namespace umpire::overlay::setup
