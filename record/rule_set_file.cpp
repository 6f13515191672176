#include "record/rule_set_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "record/game/parse_context.h"
#include "record/game/vocabulary.h"
#include "record/sets/terms.h"
#include "record/text/encoding.h"
#include "record/words.h"
#include "record/yaml/missing_length_units.h"

namespace umpire::record {
namespace {

constexpr yaml::EnumWords<TurnOrder, 3> kTurnWords{{"by_side", "alternating_units", "free"}};
constexpr yaml::EnumWords<HeldBy, 2> kHeldByWords{{"greater_control", "one_side_alone"}};
constexpr std::size_t kMostKinds = 30;

Travel ReadTravel(const yaml::Value& value) {
  const yaml::Fields fields = value.Map({"measure", "round_up_to", "going", "pip"});
  Travel travel;
  SetIfGiven(travel.measure, fields["measure"].Word(kMeasureWords));
  travel.round_up_to = fields["round_up_to"].Length(yaml::Sign::kPositive);
  SetIfGiven(travel.pip, fields["pip"].Length(yaml::Sign::kPositive));
  const yaml::Fields costs = fields["going"].Map({"difficult", "very_difficult"});
  for (const Going going : {Going::kDifficult, Going::kVeryDifficult}) {
    const yaml::Value cost = costs[kGoingWords[going]];
    const std::optional<double> times = cost.Factor();
    if (times && *times < 1) cost.Fault("bad going cannot be cheaper. Give 1 or more.");
    if (times > 1e9)
      cost.Fault("this is too many times. Make such ground `impassable` in the game file.");
    if (times) travel.cost[going] = *times;
  }
  return travel;
}

void ReadKinds(const yaml::Value& value, const yaml::NameList& phases, RuleSet& set) {
  yaml::NameList names("kind of move");
  for (const yaml::Value& item : value.Items(kMostKinds)) {
    const yaml::Fields fields = item.Map({"name", "phase", "allowance", "starts", "stays", "ends"});
    set.kinds.push_back({.name = names.Declare(fields.Required("name", "advance")),
                         .phase = phases.IndexOf(fields["phase"]).value_or(0),
                         .allowance = ReadAllowance(fields.Required("allowance", "move + D6")),
                         .starts = ReadGapTests(fields["starts"]),
                         .stays = ReadGapTests(fields["stays"]),
                         .ends = ReadGapTests(fields["ends"])});
    const auto is_unfit = [](const GapTest& test) {
      return test.within || test.whom == Whom::kTerrain || test.in_our || test.in_their;
    };
    if (std::ranges::any_of(set.kinds.back().stays, is_unfit)) {
      fields["stays"].Fault(
          "on its way a base can only stay `over` a distance from units, all round. Put other "
          "tests under `starts` or `ends`.");
    }
  }
}

Cohesion ReadCohesion(const yaml::Value& value) {
  constexpr int kMostBases = static_cast<int>(limit::kBases);
  const yaml::Fields fields = value.Map({"link", "mates", "span", "one_group"});
  Cohesion cohesion{.link = ReadGameLength(fields["link"]), .span = ReadGameLength(fields["span"])};
  SetIfGiven(cohesion.one_group, fields["one_group"].Flag());
  if (fields["mates"].IsMap()) {
    for (const auto& [size, mates] : fields["mates"].Entries(NameKey))
      cohesion.mates[size.Whole(1, kMostBases).value_or(1)] =
          mates.Whole(1, kMostBases).value_or(1);
  } else {
    cohesion.mates[0] = fields["mates"].Whole(1, kMostBases).value_or(1);
  }
  if (fields["mates"] && !fields["link"])
    fields["mates"].Fault("this needs a `link`, such as 2 in. Add one.");
  return cohesion;
}

std::optional<Tally> ReadTally(const yaml::Value& value) {
  if (!value) return std::nullopt;
  const yaml::Fields fields = value.Map({"within", "held_by", "stays_held", "score"});
  Tally tally;
  SetIfGiven(tally.within, fields.Required("within", "3 in").Length(yaml::Sign::kNotNegative));
  SetIfGiven(tally.held_by, fields["held_by"].Word(kHeldByWords));
  SetIfGiven(tally.stays_held, fields["stays_held"].Flag());
  SetIfGiven(tally.score, fields["score"].Whole(0, 1000));
  return tally;
}

}  // namespace

RuleSet ParseRuleSet(std::string_view bytes, std::string_view name, const WarningSink& warn) {
  Diagnostics diagnostics(name, warn);
  RuleSet set{.text = DecodeText(bytes, diagnostics)};
  if (set.text.size() > limit::kTextBytes)
    diagnostics.Stop(
        0,
        fmt::format("this is longer than {} bytes, the limit for a rule set. Shorten its comments.",
                    limit::kTextBytes));
  const yaml::Document document(set.text, diagnostics);
  const yaml::Value root(&document.Root(), diagnostics);
  if (!root.IsMap())
    diagnostics.Stop(root.Line(),
                     "this is not a rule set. `umpire sets squads` prints one to start from.");
  const yaml::Fields fields =
      root.Map({"title", "suits", "tables", "zone_depth", "turns", "phases", "move", "travel",
                "moves", "cohesion", "reserves", "objectives", "notes"});
  set.title = fields.Required("title", "Our game").Name().value_or("");
  set.suits = TidyName(fields["suits"].Text().value_or(""));
  for (const yaml::Value& item : fields["tables"].Items()) {
    if (const auto size = item.Size()) set.tables.push_back({size->width, size->depth});
  }
  set.zone_depth = fields["zone_depth"].Length(yaml::Sign::kPositive);
  SetIfGiven(set.turns, fields["turns"].Word(kTurnWords));
  yaml::NameList phases("phase");
  for (const yaml::Value& item : fields["phases"].Items(kMostKinds))
    set.phases.push_back(phases.Declare(item));
  if (set.phases.empty()) phases.Add(set.phases.emplace_back("Movement"));
  set.move = ReadMovesByType(fields["move"]);
  set.travel = ReadTravel(fields["travel"]);
  ReadKinds(fields["moves"], phases, set);
  set.cohesion = ReadCohesion(fields["cohesion"]);
  set.reserves = ReadGapTests(fields["reserves"]);
  set.objectives = ReadTally(fields["objectives"]);
  for (const yaml::Value& item : fields["notes"].Items(kMostKinds))
    set.notes.push_back(ReadSetNote(item));
  diagnostics.ThrowIfAny();
  if (warn) yaml::WarnOfMissingUnits(document.Root(), {}, diagnostics);
  return set;
}

const std::vector<RuleSet>& ShippedSets() {
  static const std::vector<RuleSet> kSets = [] {
    std::vector<RuleSet> sets;
    for (const auto& [file, text] : ShippedSetFiles())
      sets.emplace_back(ParseRuleSet(text, file)).source = file.substr(0, file.find('.'));
    return sets;
  }();
  return kSets;
}

const RuleSet* FindShippedSet(std::string_view name) {
  const auto found = std::ranges::find(ShippedSets(), NameKey(name), &RuleSet::source);
  return found == ShippedSets().end() ? nullptr : &*found;
}

std::string NoSuchSet(std::string_view name) {
  std::vector<std::string> names(ShippedSets().size());
  std::ranges::transform(ShippedSets(), names.begin(), &RuleSet::source);
  return fmt::format("there is no rule set {}. {}", Quoted(name), Suggest(name, names));
}

}  // namespace umpire::record
