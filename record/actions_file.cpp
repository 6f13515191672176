#include "record/actions_file.h"

#include <fmt/core.h>

#include <limits>

#include "record/actions/reader.h"
#include "record/actions/vocabulary.h"
#include "record/actions/write.h"
#include "record/disk.h"
#include "record/yaml/missing_length_units.h"

namespace umpire::record {
namespace {

using yaml::Fields;
using yaml::Value;

// An action or a correction, by its word, with the value of that key.
struct ChosenCommand {
  std::string_view word;
  Value value;
};

StepNumber ReadStepNumber(const Fields& fields, std::string_view key) {
  return fields.Required(key, "7").Whole(0, std::numeric_limits<int>::max()).value_or(0);
}

class StepReader {
 public:
  explicit StepReader(const Game& game) : actions_(game), commands_(ActionReader::Words()) {
    commands_.insert(commands_.end(), {correction::Undo::kName, correction::Overrule::kName,
                                       correction::Insert::kName, correction::Change::kName,
                                       correction::Strike::kName});
    keys_ = commands_;
    keys_.insert(keys_.end(), {"time", "origin", "seen_within"});
  }

  [[nodiscard]] Step Read(const Value& item, const Diagnostics& diagnostics) const {
    Step step;
    if (!item.IsMap()) {
      if (const auto chosen = ChooseByWord(item, commands_)) step.command = ReadCommand(*chosen);
      return step;
    }
    const std::size_t faults_before = diagnostics.Count();
    const Fields fields = item.Map(keys_);
    if (const auto chosen = ChooseByKey(item, fields, commands_)) {
      step.command = ReadCommand(*chosen);
    } else if (diagnostics.Count() == faults_before) {
      item.Fault("this item has no action. Add one, such as `pass:` or `move: {...}`.");
    }
    step.time = fields["time"].Time();
    step.origin = fields["origin"].Word(kOriginWords).value_or(Origin::kTyped);
    step.plus_minus = fields["seen_within"].Length(yaml::Sign::kNotNegative);
    return step;
  }

 private:
  static std::optional<ChosenCommand> ChooseByWord(const Value& item,
                                                   const std::vector<std::string_view>& words) {
    const std::optional<std::size_t> place = item.Choice(words);
    if (!place) return std::nullopt;
    return ChosenCommand{words[*place], item.AsBareKey(words[*place])};
  }

  static std::optional<ChosenCommand> ChooseByKey(const Value& item, const Fields& fields,
                                                  const std::vector<std::string_view>& words) {
    std::optional<ChosenCommand> chosen;
    for (const std::string_view word : words) {
      if (!fields.Mentions(word)) continue;
      if (chosen) {
        item.Fault(fmt::format("this item has both '{}' and '{}'. Give each its own dash.",
                               chosen->word, word));
      }
      chosen = ChosenCommand{word, fields[word]};
    }
    return chosen;
  }

  // The action inside an `insert` or a `change`.
  [[nodiscard]] Action ReadInnerAction(const Fields& correction) const {
    const Value value = correction.Required("action", "pass");
    const std::vector<std::string_view>& words = ActionReader::Words();
    const auto chosen =
        value.IsMap() ? ChooseByKey(value, value.Map(words), words) : ChooseByWord(value, words);
    if (chosen) return actions_.Read(chosen->word, chosen->value);
    if (value.IsMap()) {
      value.Fault("this needs one action. Write it like `action: {pass: {to: NAME}}`.");
    }
    return {};
  }

  [[nodiscard]] Command ReadCommand(const ChosenCommand& chosen) const {
    const auto& [word, value] = chosen;
    if (word == correction::Undo::kName) {
      RequireNoValue(value);
      return correction::Undo{};
    }
    if (word == correction::Overrule::kName) {
      const Fields fields = value.Map({"step", "verdict", "reason"});
      return correction::Overrule{
          ReadStepNumber(fields, "step"),
          fields.Required("verdict", "legal").Word(kVerdictWords).value_or(Verdict::kLegal),
          fields["reason"].Text().value_or("")};
    }
    if (word == correction::Insert::kName) {
      const Fields fields = value.Map({"before", "action"});
      return correction::Insert{ReadStepNumber(fields, "before"), ReadInnerAction(fields)};
    }
    if (word == correction::Change::kName) {
      const Fields fields = value.Map({"step", "action"});
      return correction::Change{ReadStepNumber(fields, "step"), ReadInnerAction(fields)};
    }
    if (word == correction::Strike::kName) {
      return correction::Strike{ReadStepNumber(value.Map({"step"}), "step")};
    }
    return actions_.Read(word, value);
  }

  ActionReader actions_;
  std::vector<std::string_view> commands_, keys_;
};

}  // namespace

std::vector<StepWithLine> ReadActions(const std::filesystem::path& file, const Game& game,
                                      const WarningSink& warn) {
  return ParseActions(ReadBytes(file, limit::kFileBytes, "actions file"), file.string(), game,
                      warn);
}

std::vector<StepWithLine> ParseActions(std::string_view bytes, std::string_view name,
                                       const Game& game, const WarningSink& warn) {
  Diagnostics diagnostics(name, warn);
  const yaml::Document document(bytes, diagnostics);
  const Value root(&document.Root(), diagnostics);
  if (!root.IsList()) {
    diagnostics.Stop(root.Line(),
                     std::string(root ? "this is not a list of actions." : "this file is empty.") +
                         " Start each action with a dash and a space, like `- start`.");
  }
  const StepReader reader(game);
  std::vector<StepWithLine> steps;
  for (const Value& item : root.Items(limit::kActions)) {
    steps.push_back({reader.Read(item, diagnostics), item.Line()});
  }
  diagnostics.ThrowIfAny();
  if (warn)
    yaml::WarnOfMissingUnits(document.Root(), {game.table.width, game.table.depth}, diagnostics);
  return steps;
}

std::string StepToText(const Step& step, const Game& game) {
  return StepToNode(step, game).OneLine();
}

Step ParseStep(std::string_view text, const Game& game) {
  Diagnostics diagnostics("action");
  const yaml::Document document(text, diagnostics);
  const Value root(&document.Root(), diagnostics);
  if (!root) diagnostics.Stop(0, "this is empty. Give an action.");
  Step step = StepReader(game).Read(root, diagnostics);
  diagnostics.ThrowIfAny();
  return step;
}

}  // namespace umpire::record
