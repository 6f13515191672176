#include "record/game/read_rule_set.h"

#include <algorithm>
#include <filesystem>

#include "record/disk.h"
#include "record/game/read_outline.h"
#include "record/rule_set_file.h"
#include "record/words.h"

namespace umpire::record {
namespace {

std::optional<RuleSet> LoadRuleSet(const yaml::Fields& rules, const std::string& source,
                                   const GameParseContext& context) {
  if (const std::optional<std::string> kept = rules["set_text"].Text())
    return ParseRuleSet(*kept, "the rule set in " + context.file.string());
  if (const RuleSet* shipped = FindShippedSet(source)) return *shipped;
  const std::filesystem::path file = context.file.parent_path() / source;
  if (std::error_code unread; std::filesystem::exists(file, unread))
    return ParseRuleSet(ReadBytes(file, limit::kFileBytes, "rule set"), file.string(),
                        context.warn);
  rules["set"].Fault(file.has_extension()
                         ? "there is no file " + Quoted(file.string()) +
                               ". Give its path from the game file's folder."
                         : NoSuchSet(source) +
                               " For a file of your own, give its whole name, like ours.yaml.");
  return std::nullopt;
}

Objective ReadObjective(const yaml::Value& item, yaml::NameList& names, GameParseContext& context) {
  const yaml::Fields fields = item.Map({"name", "at", "diameter", "outline", "marker"});
  Objective objective{
      .name = names.Declare(fields.Required("name", "Relay")),
      .at = fields["at"].Point(),
      .diameter = fields["diameter"].Length(yaml::Sign::kNotNegative).value_or(0_mm),
      .outline = ReadOutline(fields["outline"])};
  objective.marker = context.markers.Claim(fields["marker"], Quoted(objective.name));
  if (item.IsMap() && static_cast<bool>(fields["outline"]) == (fields["at"] || fields["marker"])) {
    item.Fault(Quoted(objective.name) +
               " needs one place. Give it an `outline`, or else `at` or a `marker`.");
  }
  return objective;
}

}  // namespace

void ReadRuleSetChoice(const yaml::Fields& fields, GameParseContext& context) {
  const std::optional<std::string> source = fields["set"].Text();
  if (!source && fields["set_text"])
    fields["set_text"].Fault("this needs `set` to name it. Add that.");
  if (!source) return;
  HouseRules& rules = context.game.rules;
  context.names_a_set = true;
  rules.set = LoadRuleSet(fields, *source, context);
  if (!rules.set) return;
  if (rules.set->source.empty()) rules.set->source = *source;
  if (rules.set->turns == TurnOrder::kFree) rules.sequence = Sequence::kFree;
}

void ReadTreatments(const yaml::Value& value, HouseRules& rules) {
  std::vector<std::string_view> names;
  std::vector<Rule> waivable;
  for (int rule = 0; rule < static_cast<int>(Rule::kNotApplicable); ++rule) {
    if (MayBeWaived(Rule{rule})) names.push_back(NameOf(waivable.emplace_back(Rule{rule})));
  }
  if (value && !value.IsMap())
    return value.Fault("write this like `{too-far: note, sight-stop: off}`.");
  if (!value) return;
  for (const auto& [key, word] : value.Entries(WordKey)) {
    const std::string name = key.Text().value_or(""), typed = word.Text().value_or("");
    const auto found = std::ranges::find(names, WordKey(name), WordKey);
    const std::optional<bool> is_on = WordKey(typed) == "foul" ? true : ParseYesOrNo(typed);
    if (found == names.end()) {
      key.Fault(Quoted(name) + " is no finding that can be waived. " +
                Suggest(name, {names.begin(), names.end()}));
    } else if (is_on || WordKey(typed) == "note") {
      const Treatment flagged = is_on.value_or(false) ? Treatment::kFoul : Treatment::kOff;
      rules.findings[waivable[found - names.begin()]] = is_on ? flagged : Treatment::kNote;
    } else {
      key.Fault(Quoted(typed) + " is not known. Choose from: note, off, foul.");
    }
  }
}

void ReadZonesAndObjectives(const yaml::Fields& fields, GameParseContext& context) {
  for (const yaml::Value& item : fields["zones"].Items()) {
    const yaml::Fields zone = item.Map({"side", "outline"});
    context.game.zones.push_back(
        {context.sides.Required(zone, "side"),
         ReadOutline(zone.Required("outline", "[[0, 0], [1524, 0], [1524, 305], [0, 305]]"))});
  }
  yaml::NameList names("objective");
  for (const yaml::Value& item : fields["objectives"].Items())
    context.game.objectives.Add(ReadObjective(item, names, context));
  const Game& game = context.game;
  if (context.names_a_set) {
    if (!game.neutrals.empty())
      fields["neutrals"].Fault("a game with a rule set has no neutrals. Take them out.");
    if (!game.march.counters.empty())
      fields["march"].Fault("a game with a rule set has no march. Take it out.");
    return;
  }
  for (const char* key : {"zones", "objectives"}) {
    if (!fields[key].Items().empty())
      fields[key].Fault(
          "only a game with a rule set has these. Add one, like `rules: {set: squads}`.");
  }
}

}  // namespace umpire::record
