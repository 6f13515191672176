// Turns what the camera sees on the table into actions. docs/live-play.md gives the reading of each
// thing that players do.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "rules/interpreter/questions.h"
#include "rules/interpreter/step_sink.h"
#include "rules/interpreter/token_reader.h"
#include "rules/interpreter/unit_reader.h"
#include "rules/table/table_event.h"

namespace umpire {

class Interpreter {
 public:
  // `typed` steps all have times, and are merged in by them; none is taken before the first view
  // has been read. A free game starts with that view, unless one of them starts it.
  Interpreter(StepSink& sink, std::vector<Step> typed);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  // Once the game has ended, events mean nothing: the players are packing up.
  void Read(const TableEvent& event);

  // Every event before `time` has been read.
  void AdvanceTo(Seconds time);

  // Takes the action of a unit of which only part has changed, without waiting for the rest.
  void FlushHeldUnit() { units_.Release(); }

  // There will be no more events.
  void Finish();

  // While judging is off, whatever is put down is a `place`, and whatever goes is a `remove`.
  void SetJudging(bool on) { units_.SetJudging(on); }

  // Those of the history, and then one for each unit that cannot be read. Unless somebody is shown
  // them, each of the latter is mentioned instead.
  [[nodiscard]] std::vector<Question> OpenQuestions() const;
  void SetQuestionsShown(bool shown) { shows_questions_ = shown; }

  [[nodiscard]] const TokenReader& Tokens() const { return tokens_; }
  [[nodiscard]] const UnitReader& Units() const { return units_; }

 private:
  void NoteUnreadable(const event::BaseUnreadable& unreadable);
  void ReadFirstView(Seconds time);
  void TakeTypedUntil(Seconds time);

  StepSink& sink_;
  TokenReader tokens_;
  UnitReader units_;
  std::deque<Step> typed_;
  std::optional<Seconds> first_view_;
  // When a match is resumed, the order of what was done meanwhile is unknown. So the units of a
  // player who lacked the baton are read after it.
  std::vector<event::UnitRested> after_the_baton_;
  Seconds latest_event_;
  std::map<BaseRef, event::Unreadable> unreadable_;
  bool shows_questions_ = false;
};

}  // namespace umpire
