// Sounds and speaks the news of a match, on a thread of its own.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "overlay/voice/speaker.h"
#include "session/session.h"
#include "session/sound_settings.h"

namespace umpire::overlay {

// The system's speech. Both wait, and are called on the voice's thread.
struct SystemSpeech {
  // As a WAV file. Empty if the system cannot make one.
  std::function<std::string(const std::string& text)> record;
  // For a system that only speaks for itself. It drops whatever it was saying. Returns whether it
  // could.
  std::function<bool(const std::string& text, int volume)> say;
};

class Voice {
 public:
  // Changes to the settings are kept in `settings_file`.
  Voice(std::shared_ptr<session::Session> running, SystemSpeech speech,
        std::filesystem::path settings_file, session::SoundSettings settings);

  // Any thread may call these. A change plays the tick, so that it can be heard.
  [[nodiscard]] session::SoundSettings Settings() const;
  void Change(session::SoundSettings settings);

 private:
  void Listen(const std::stop_token& stop);
  void Announce(const session::Announcement& news, Seconds now);
  void PlayCue(session::Cue cue);
  void Say(const std::string& text, bool after_cue);
  void ComplainOnce(const std::string& text);
  [[nodiscard]] double Gain() const;

  std::shared_ptr<session::Session> session_;
  SystemSpeech speech_;
  std::filesystem::path settings_file_;
  mutable std::mutex mutex_;
  session::SoundSettings settings_;
  bool settings_changed_ = false;

  std::optional<Speaker> speaker_;  // Opened when it is first needed.
  bool has_complained_ = false, is_saying_fault_ = false;
  std::string
      waiting_turn_;  // To follow the fault that is being spoken, unless it is stale by then.
  Seconds turn_is_stale_at_;
  session::Announcer announcer_;
  std::jthread thread_;
};

}  // namespace umpire::overlay
