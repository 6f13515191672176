#include "overlay/voice/voice.h"

#include <chrono>
#include <utility>

#include "platform/desktop.h"

namespace umpire::overlay {

using session::Talk;
using Channel = Speaker::Channel;

Voice::Voice(std::shared_ptr<session::Session> running, SystemSpeech speech,
             std::filesystem::path settings_file, session::SoundSettings settings)
    : session_(std::move(running)),
      speech_(std::move(speech)),
      settings_file_(std::move(settings_file)),
      settings_(settings) {
  static_cast<void>(announcer_.Hear(session_->SnapshotFor(session::kSharedScreen).view, {}));
  thread_ = std::jthread([this](const std::stop_token& stop) { Listen(stop); });
}

session::SoundSettings Voice::Settings() const {
  const std::scoped_lock lock(mutex_);
  return settings_;
}

void Voice::Change(session::SoundSettings settings) {
  const std::scoped_lock lock(mutex_);
  settings_ = settings;
  settings_changed_ = true;
}

double Voice::Gain() const { return std::pow(Settings().volume / 100., 2); }

void Voice::Listen(const std::stop_token& stop) {
  for (std::size_t seen = 0; !stop.stop_requested();) {
    seen = session_->WaitForNews(seen, stop, 0.25_s);
    const Seconds now{
        std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count()};
    const auto news = announcer_.Hear(session_->SnapshotFor(session::kSharedScreen).view, now);
    if (news && Settings().talk != Talk::kSilent) Announce(*news, now);
    if (now > turn_is_stale_at_) waiting_turn_.clear();
    is_saying_fault_ = is_saying_fault_ && speaker_->IsPlaying(Channel::kSpeech);
    if (!is_saying_fault_ && !waiting_turn_.empty()) Say(std::exchange(waiting_turn_, {}), false);

    std::unique_lock lock(mutex_);
    if (!std::exchange(settings_changed_, false)) continue;
    lock.unlock();
    WriteSoundSettings(settings_file_, Settings());
    if (Settings().talk != Talk::kSilent) PlayCue(session::Cue::kTick);
  }
}

void Voice::Announce(const session::Announcement& news, Seconds now) {
  constexpr Seconds kTurnKeeps{4};
  const Talk talk = Settings().talk;
  if (!speaker_) speaker_.emplace();
  if (news.fault_is_over && std::exchange(is_saying_fault_, false))
    speaker_->Play(Channel::kSpeech, {}, 0);
  if (news.cue) PlayCue(*news.cue);
  if (talk >= Talk::kFouls && !news.fault.empty()) {
    Say(news.fault, true);
    is_saying_fault_ = true;
  }
  if (talk == Talk::kAll && !news.turn.empty()) {
    waiting_turn_ = news.turn;
    turn_is_stale_at_ = now + kTurnKeeps;
  }
}

void Voice::PlayCue(session::Cue cue) {
  if (!speaker_) speaker_.emplace();
  if (!speaker_->Works())
    ComplainOnce("This computer has no sound output, so Umpire plays on in silence.");
  speaker_->Play(Channel::kCue, SoundOf(cue), Gain());
}

void Voice::Say(const std::string& text, bool after_cue) {
  Samples samples = speaker_->Works() ? DecodeWav(speech_.record(text)) : Samples();
  if (!samples.empty()) {
    samples.insert(samples.begin(), after_cue ? kSamplesASecond / 2 : 0, 0);
    return speaker_->Play(Channel::kSpeech, std::move(samples), Gain());
  }
  if (!speech_.say(text, Settings().volume)) {
    ComplainOnce("No speech was found on this computer, so nothing is spoken. " +
                 std::string(platform::kHabits.to_get_speech));
  }
}

void Voice::ComplainOnce(const std::string& text) {
  if (!std::exchange(has_complained_, true)) {
    session_->Submit({session::kSharedScreen, session::request::Tell{text}});
  }
}

}  // namespace umpire::overlay
