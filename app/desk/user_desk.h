#pragma once

#include <mutex>

#include "overlay/setup/desk.h"
#include "session/session.h"

namespace umpire::app {

// Joins the start screen to the user's folders, and to sessions.
class UserDesk : public overlay::setup::Desk {
 public:
  using Then = overlay::setup::Then;

  overlay::setup::Shelf Look() override;
  void Remember(const overlay::setup::RecentFile& file) override;
  Then Play(const overlay::setup::Sitting& sitting) override;
  Then Replay(const overlay::setup::RecentFile& match) override;
  Then Demo() override;
  void ShowDocument(const std::filesystem::path& file) override;

 private:
  Then ShowSession(std::unique_ptr<session::Session> session, const std::string& notice);

  std::mutex list_mutex_;
};

}  // namespace umpire::app
