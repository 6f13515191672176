#include "session/view/announcer.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "session/view/captions.h"

namespace umpire::session {
namespace {

// An arm over the anchors is no loss.
constexpr Seconds kLostFor{3};

Millimetres RoundedUpToSay(Millimetres length, DisplayUnit display) {
  const Millimetres step =
      display == DisplayUnit::kInches ? kInch / 4 : (length > 10_mm ? 5_mm : 1_mm);
  return step * std::max(1., std::ceil(length / step - 0.1));
}

std::string Capitalised(std::string words) {
  if (!words.empty() && words.front() >= 'a' && words.front() <= 'z') words.front() -= 'a' - 'A';
  return words;
}

// "too far", with no length.
std::string ReasonInBrief(Ruling ruling) {
  for (Finding& finding : ruling.findings) finding.by.reset();
  return FaultInBrief(ruling, {});
}

bool WasChecked(const Ruling& ruling) {
  return BadgeOf(ruling) == Badge::kLegal || ruling.action == action::Fire::kName ||
         ruling.action == action::Remove::kName ||
         (ruling.pose && ruling.action != action::Place::kName);
}

}  // namespace

std::string RemedyInBrief(const Game& game, const Ruling& ruling) {
  if (!ruling.unit || !ruling.pose || !ruling.remedy) {
    const std::string who = ruling.unit ? game.units[*ruling.unit].name + ": " : "";
    return who.empty() ? Capitalised(ReasonInBrief(ruling)) : who + ReasonInBrief(ruling);
  }
  const std::string& name = game.units[*ruling.unit].name;
  const std::vector<Pose>& right = ruling.remedy->poses;
  if (right.empty()) return name + ", take it off";
  if (right == ruling.began) return name + ", put it back";
  Millimetres furthest;
  for (std::size_t i = 0; i < std::min(right.size(), ruling.poses.size()); ++i) {
    furthest = std::max(furthest, Distance(right[i].at, ruling.poses[i].at));
  }
  const std::string length = FormatLength(RoundedUpToSay(furthest, game.display), game.display);
  const bool is_back = !ruling.began.empty() || FindRule(ruling, Rule::kDeployTooDeep) != nullptr;
  return fmt::format("{}, {} {}", name, is_back ? "back" : "shift it", length);
}

std::string ForSpeaking(std::string text) {
  for (const auto& [written, spoken] : {std::pair(R"((\d)½ in\b)", "$1 and a half inches"),
                                        {R"((\d)¼ in\b)", "$1 and a quarter inches"},
                                        {R"((\d)¾ in\b)", "$1 and three quarter inches"},
                                        {R"(½ in\b)", "half an inch"},
                                        {R"(¼ in\b)", "a quarter inch"},
                                        {R"(¾ in\b)", "three quarters of an inch"},
                                        {R"( 1 in\b)", " one inch"},
                                        {R"((\d) in\b)", "$1 inches"},
                                        {R"((\d) mm\b)", "$1 millimetres"},
                                        {R"((\d) cm\b)", "$1 centimetres"}}) {
    text = std::regex_replace(text, std::regex(written), spoken);
  }
  return text;
}

std::optional<Announcement> Announcer::Hear(const View& view, Seconds now) {
  Announcement news;
  if (last_ && view.kind != SessionKind::kReplay) {
    HearRulings(view, news);
    HearTurn(*view.situation, news);
    HearCamera(view.camera_lost, now, news);
  }
  last_ = view.situation;
  if (!news.cue && news.turn.empty() && !news.fault_is_over) return std::nullopt;
  return news;
}

void Announcer::HearRulings(const View& view, Announcement& news) {
  const Situation& now = *view.situation;
  // A foul that was waiting on a question is told once that is answered against it.
  std::vector<StepNumber> steps = std::exchange(excused_, {});
  std::erase_if(steps,
                [&](StepNumber step) { return now.RulingAt(step).verdict == Verdict::kLegal; });
  for (StepNumber step = last_->LastStep() + 1; step <= now.LastStep(); ++step)
    steps.push_back(step);
  const Ruling* gravest = nullptr;
  for (const StepNumber step : steps) {
    const Ruling& ruling = now.RulingAt(step);
    if (!now.log[step].stands || now.ActionAt(step) == nullptr) continue;
    const auto question = std::ranges::find_if(view.questions, [&](const Question& one) {
      return std::ranges::count(one.excused, step) > 0;
    });
    if (question != view.questions.end()) {
      excused_.push_back(step);
      if (step == question->step && step > last_->LastStep())
        news = {Cue::kCloseCall, question->text};
    } else if ((WasChecked(ruling) || ruling.verdict != Verdict::kLegal) &&
               (gravest == nullptr || ruling.verdict >= gravest->verdict)) {
      gravest = &ruling;
    }
  }
  if (spoken_step_ && std::ranges::count(now.open_fouls, *spoken_step_) == 0) {
    news.fault_is_over = true;
    spoken_step_.reset();
  }
  if (gravest != nullptr && (!news.cue || gravest->verdict == Verdict::kIllegal))
    Tell(now.game, *gravest, news);
}

void Announcer::Tell(const Game& game, const Ruling& ruling, Announcement& news) {
  std::string fault;
  if (ruling.verdict == Verdict::kLegal) {
    news.cue = Cue::kTick;
    if (ruling.needs) news.turn = NeedInWords(ruling.kind, *ruling.needs) + " ";
  } else if (ruling.verdict == Verdict::kClose) {
    news.cue = Cue::kCloseCall;
    fault = (ruling.unit ? game.units[*ruling.unit].name + ". " : "") + "Too close to call.";
  } else {
    news.cue = Cue::kFoul;
    fault = ForSpeaking(RemedyInBrief(game, ruling)) + ".";
    if (ruling.remedy) fault += " " + Capitalised(ReasonInBrief(ruling)) + ".";
    if (ruling.pose) spoken_step_ = ruling.step;
  }
  news.fault = fault != std::exchange(spoken_fault_, fault) ? fault : "";
}

void Announcer::HearTurn(const Situation& now, Announcement& news) const {
  const MatchState &was = last_->state, &state = now.state;
  if (state.round != was.round && state.round > 0)
    news.turn += fmt::format("Round {}. ", state.round);
  if (PhaseCaption(now) != PhaseCaption(*last_)) news.turn += PhaseCaption(now) + ". ";
  if (state.baton && state.baton != was.baton && state.phase != Phase::kEnded) {
    news.turn += now.game.players[*state.baton].name + "'s turn. ";
  }
  if (!news.turn.empty()) news.turn.pop_back();
}

void Announcer::HearCamera(bool lost, Seconds now, Announcement& news) {
  if (!lost) {
    lost_since_.reset();
    if (std::exchange(loss_is_told_, false) && !news.cue) news.cue = Cue::kTick;
    return;
  }
  if (!lost_since_) lost_since_ = now;
  if (now < *lost_since_ + kLostFor || news.cue || std::exchange(loss_is_told_, true)) return;
  news.cue = Cue::kCameraLost;
  news.fault = "I cannot see the table.";
}

}  // namespace umpire::session
