#include "session/setup/game_saver.h"

#include <atomic>
#include <mutex>
#include <utility>

#include "record/game_file.h"

namespace umpire::session {

// Writes are ordered on one thread and carried out on others, in any order. Each takes a ticket
// when it is ordered, and is skipped if a later ticket has been given out.
class GameSaver::RecoveryCopy {
 public:
  explicit RecoveryCopy(std::filesystem::path file) : file_(std::move(file)) {}

  std::size_t TakeTicket() { return ++latest_ticket_; }

  // With no game, removes the copy.
  void Write(std::size_t ticket, const Game* game) {
    const std::scoped_lock lock(mutex_);
    if (ticket != latest_ticket_) return;
    try {
      if (game == nullptr) return void(std::filesystem::remove(file_));
      std::filesystem::create_directories(file_.parent_path());
      record::SaveGame(file_, *game);
    } catch (const std::exception&) {
      return;  // The last good copy stays. A save that the player asks for reports its own failure.
    }
  }

 private:
  std::filesystem::path file_;
  std::atomic<std::size_t> latest_ticket_ = 0;
  std::mutex mutex_;
};

GameSaver::GameSaver(SetupHost& host, SavedGame saved, std::filesystem::path recovery_copy)
    : host_(host),
      saved_(std::move(saved)),
      recovery_(std::make_shared<RecoveryCopy>(std::move(recovery_copy))) {}

void GameSaver::Poll(const EditHistory::Version& committed, std::string& error) {
  saving_.Poll(error);
  autosaving_.Poll(error);
  if (committed == autosaved_ || autosaving_.Busy() || saving_.Busy() || discarded_) return;
  autosaved_ = committed;
  autosaving_.Start([unsaved = *committed != saved_.game ? committed : nullptr,
                     recovery = recovery_, ticket = recovery_->TakeTicket()] {
    recovery->Write(ticket, unsaved.get());
    return Completion();
  });
}

std::filesystem::path GameSaver::Folder() const {
  return saved_.file.empty() ? host_.games_folder : saved_.file.parent_path();
}

void GameSaver::Save(const Game& game, const CameraSetup& camera, const std::filesystem::path& file,
                     const Completion& then) {
  autosaved_.reset();  // The ticket below cancels an autosave, which a failed save still needs.
  saving_.Start([this, game, camera, then, file = file.empty() ? saved_.file : file,
                 before = saved_, host = &host_, recovery = recovery_,
                 ticket = recovery_->TakeTicket()]() -> Completion {
    const SaveResult result =
        file.empty() ? SaveAsNew(host->games_folder, game) : SaveOver(file, game, before);
    recovery->Write(ticket, nullptr);
    host->recent.Add({RecentFile::Kind::kGame, result.saved.file, game.title, camera});
    return [this, then, result] {
      saved_ = result.saved;
      if (!result.old_text.empty()) {
        old_text_note_ = "What the game's file held before is kept beside it, as " +
                         result.old_text.filename().string() + ".";
      }
      then();
    };
  });
}

void GameSaver::Discard(const Completion& then) {
  discarded_ = true;
  saving_.Start([then, recovery = recovery_, ticket = recovery_->TakeTicket()] {
    recovery->Write(ticket, nullptr);
    return then;
  });
}

}  // namespace umpire::session
