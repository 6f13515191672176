#include "session/open_match.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "calibration/lens_file.h"
#include "record/actions_file.h"
#include "record/game_file.h"
#include "record/limits.h"
#include "rules/vocabulary/input_error.h"
#include "session/neutral_die.h"
#include "vision/survey/several_photos.h"

namespace umpire::session {
namespace {

std::vector<Step> ReadTimedSteps(const MatchOptions& options, const History& history) {
  std::vector<Step> steps;
  if (const auto thrown =
          options.neutral_die ? StepForNeutralDie(history, *options.neutral_die) : std::nullopt) {
    steps.push_back(*thrown);
  }
  if (options.start && history.State().phase == Phase::kSetup) {
    steps.push_back({.command = action::Start{}, .time = options.start});
  }
  if (options.actions.empty()) return steps;

  std::vector<const Step*> taken;
  for (StepNumber step = 1; step <= history.LastStep(); ++step) {
    if (history.StepAt(step).origin == Origin::kTyped) taken.push_back(&history.StepAt(step));
  }
  std::string faults;
  for (record::StepWithLine& typed :
       record::ReadActions(options.actions, history.GetGame(), options.warn)) {
    const Step& step = typed.step;
    const auto twin = std::ranges::find_if(taken, [&](const Step* old) {
      return old->time == step.time && NameOf(old->command) == NameOf(step.command);
    });
    if (!step.time) {
      faults += fmt::format(
          "{}{}:{}: this action has no time, so it cannot be merged with the video. Add one in "
          "seconds, as in `- {{time: 12.5, next: {{}}}}`.",
          faults.empty() ? "" : "\n", options.actions.string(), typed.line);
    } else if (twin != taken.end()) {
      taken.erase(twin);
    } else {
      steps.push_back(std::move(typed.step));
    }
  }
  if (!faults.empty()) throw InputError(faults);
  return steps;
}

std::map<std::size_t, calibration::Lens> ReadLenses(const MatchOptions& options) {
  std::map<std::size_t, calibration::Lens> lenses;
  for (std::size_t camera = 0; camera < options.lenses.size(); ++camera) {
    if (!options.lenses[camera].empty())
      lenses[camera] = calibration::ReadLens(options.lenses[camera]);
  }
  return lenses;
}

OpenedMatch Resume(const std::filesystem::path& path, const MatchOptions& options) {
  record::Match file = record::Match::Open(path);
  if (options.sequence && *options.sequence != file.CurrentGame().rules.sequence) {
    throw InputError(fmt::format(
        "{}: this match was begun with another sequence. Leave out --sequence, or begin a new "
        "match from the game file.",
        path.string()));
  }
  OpenedMatch opened{.history = file.LoadHistory(), .resumed = true};
  // Offset, so that the dice do not run from the beginning again.
  opened.seed = options.seed.value_or(file.Seed()) + opened.history.LastStep();
  opened.typed = ReadTimedSteps(options, opened.history);
  opened.lenses = ReadLenses(options);
  for (std::size_t camera = 0; camera < record::limit::kCameras; ++camera) {
    if (opened.lenses.contains(camera)) {
      file.ReplaceLens(calibration::LensToText(opened.lenses[camera]), camera);
    } else if (const std::string kept = file.Lens(camera); !kept.empty()) {
      opened.lenses[camera] = calibration::LensFromText(kept, path.string());
    }
  }
  opened.file = std::move(file);
  return opened;
}

OpenedMatch Begin(const Game& game, const MatchOptions& options) {
  OpenedMatch opened{.history = History(game),
                     .seed = options.seed ? *options.seed : std::random_device()()};
  opened.typed = ReadTimedSteps(options, opened.history);
  opened.lenses = ReadLenses(options);
  if (!options.match.empty()) {
    opened.file = record::Match::Create(
        options.match,
        {.game = game, .game_as_typed = record::ReadGameText(options.game), .seed = opened.seed});
    for (const auto& [camera, lens] : opened.lenses)
      opened.file->ReplaceLens(calibration::LensToText(lens), camera);
  }
  return opened;
}

}  // namespace

OpenedMatch OpenMatch(const MatchOptions& options, IfMatchExists if_exists) {
  const std::string kept = options.match.string();
  if (record::Match::IsMatch(options.game)) {
    std::error_code not_there;
    if (!kept.empty() && !equivalent(options.game, options.match, not_there)) {
      throw InputError(fmt::format("{}: a match goes on in its own file. Leave out `-o {}`.",
                                   options.game.string(), kept));
    }
    return Resume(options.game, options);
  }

  Game game = record::ReadGame(options.game, options.warn);
  game.rules.sequence = options.sequence.value_or(game.rules.sequence);
  if (!record::Match::IsMatch(options.match)) return Begin(game, options);
  if (if_exists == IfMatchExists::kResume &&
      record::Match::OpenReadOnly(kept).FirstGame() == game) {
    return Resume(kept, options);
  }
  throw InputError(fmt::format(
      "{0}: this file already holds a match, which is never overwritten. Give -o a new name, or go "
      "on with that match by naming {0} in place of the game file.",
      kept));
}

OpenedMatch OpenForReplay(const std::filesystem::path& match) { return Resume(match, {}); }

vision::BelievedTable BelievedTableOf(const OpenedMatch& opened) {
  const MatchState& state = opened.history.State();
  vision::BelievedTable believed;
  for (const UnitId unit : state.units.Ids()) {
    for (const PlacedBase& placed : state.units[unit].poses) {
      if (!placed.assumed) believed.bases[{unit, placed.base}] = placed.pose;
    }
  }
  if (opened.file) believed.relief = calibration::ReliefFromBytes(opened.file->Relief());
  return believed;
}

vision::Tracker MakeTracker(const OpenedMatch& opened, std::size_t camera, std::size_t cameras) {
  const auto lens = opened.lenses.find(camera);
  return vision::Tracker(vision::ModelForCamera(ModelOf(opened.history.GetGame()), camera),
                         lens != opened.lenses.end() ? std::optional(lens->second) : std::nullopt,
                         BelievedTableOf(opened), {.observer = {.is_one_of_several = cameras > 1}});
}

}  // namespace umpire::session
