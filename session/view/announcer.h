// What is worth a sound or a word, as a match goes on. It reads only what both sides may know.
#pragma once

#include <optional>
#include <string>

#include "session/view/view.h"

namespace umpire::session {

enum class Cue { kTick, kFoul, kCloseCall, kCameraLost };

struct Announcement {
  std::optional<Cue> cue;
  std::string fault;           // To be spoken, remedy first: "Guard, back 2 inches. Too far."
  std::string turn;            // Likewise: "Round 2. Uncontested. Blue."
  bool fault_is_over = false;  // The last that was spoken has been put right or allowed.
};

class Announcer {
 public:
  // Whatever is news since the last view. Of several rulings, only the gravest is told. The first
  // view is no news, and nor is a replay. `now` is on any steady clock.
  [[nodiscard]] std::optional<Announcement> Hear(const View& view, Seconds now);

 private:
  void HearRulings(const View& view, Announcement& news);
  void Tell(const Game& game, const Ruling& ruling, Announcement& news);
  void HearTurn(const Situation& now, Announcement& news) const;
  void HearCamera(bool lost, Seconds now, Announcement& news);

  std::shared_ptr<const Situation> last_;
  std::vector<StepNumber> excused_;  // Fouls that a question may yet clear, and so are not told.
  std::optional<StepNumber> spoken_step_;
  std::string spoken_fault_;
  std::optional<Seconds> lost_since_;
  bool loss_is_told_ = false;
};

// What to do about a ruling that is not legal, in a few words: "Guard, back 1¾ in". A length is
// rounded up, so that obeying it is enough.
[[nodiscard]] std::string RemedyInBrief(const Game& game, const Ruling& ruling);
// With its lengths written out: "Guard, back 1 and three quarter inches".
[[nodiscard]] std::string ForSpeaking(std::string text);

}  // namespace umpire::session
