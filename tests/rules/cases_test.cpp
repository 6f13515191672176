// Plays the cases in tests/rules/cases. Their expected values are model-labelled.
//
// A case has a `name`, a `game`, perhaps `expect_game`, and `steps` of `do` and `expect`. In an
// `expect`, `findings` is the exact set of rule names, and with none the verdict must be legal.
// `notes` must be there and `no_notes` must not. `detail` gives fields of a finding or note. Any
// other key is a field of the ruling's JSON. Maps match on the keys given, lists of names in any
// order, and numbers to the 0.1 that is printed. A detour is found by a search, and held to 0.5 mm.
#include <gtest/gtest.h>
#include <yaml-cpp/yaml.h>

#include <set>

#include "record/actions_file.h"
#include "record/game_file.h"
#include "record/ruling_lines.h"
#include "rules/history/history.h"
#include "tests/support/paths.h"

namespace umpire {
namespace {

// A copy with its aliases and merge keys written out.
YAML::Node Expanded(const YAML::Node& node) {
  if (!node.IsMap() && !node.IsSequence()) return YAML::Clone(node);
  YAML::Node copy(node.Type());
  if (node.IsMap() && node["<<"]) copy = Expanded(node["<<"]);
  for (const auto& item : node) {
    if (node.IsSequence()) {
      copy.push_back(Expanded(item));
    } else if (item.first.Scalar() != "<<") {
      copy[item.first.Scalar()] = Expanded(item.second);
    }
  }
  return copy;
}

std::multiset<std::string> WordsIn(const YAML::Node& list, const char* key = nullptr) {
  std::multiset<std::string> words;
  for (const YAML::Node& item : list) words.insert((key ? item[key] : item).Scalar());
  return words;
}

bool Matches(const YAML::Node& want, const YAML::Node& got, bool detour) {
  if (!got || want.Type() != got.Type()) return false;
  double wanted = 0;
  double found = 0;
  if (want.IsScalar()) {
    return YAML::convert<double>::decode(want, wanted) && YAML::convert<double>::decode(got, found)
               ? std::abs(wanted - found) <= (detour ? 0.5 : 0.101)
               : want.Scalar() == got.Scalar();
  }
  if (want.IsMap()) {
    return std::all_of(want.begin(), want.end(), [&](const auto& field) {
      return Matches(field.second, got[field.first.Scalar()], detour);
    });
  }
  if (want.size() != got.size()) return false;
  if (want.size() > 0 && want[0].IsScalar() && !YAML::convert<double>::decode(want[0], wanted)) {
    return WordsIn(want) == WordsIn(got);
  }
  for (std::size_t i = 0; i < want.size(); ++i) {
    if (!Matches(want[i], got[i], detour)) return false;
  }
  return true;
}

bool HasDetail(const YAML::Node& ruling, const std::string& rule, const YAML::Node& fields) {
  for (const char* list : {"findings", "notes"}) {
    for (const YAML::Node& item : ruling[list]) {
      if (item["rule"].Scalar() == rule && Matches(fields, item, rule == "detour")) return true;
    }
  }
  return false;
}

void ExpectRuling(const History& history, const YAML::Node& given) {
  const std::string json = record::LatestRulingJson(history);
  SCOPED_TRACE(json);
  const YAML::Node ruling = YAML::Load(json);
  YAML::Node expect = given ? given : YAML::Node(YAML::NodeType::Map);
  const auto take = [&](const char* key) {
    const YAML::Node value = expect[key] ? YAML::Clone(expect[key]) : YAML::Node();
    expect.remove(key);
    return value;
  };
  const auto wanted = WordsIn(take("findings"));
  const auto found = WordsIn(ruling["findings"], "rule");
  EXPECT_EQ(std::set(found.begin(), found.end()), std::set(wanted.begin(), wanted.end()));
  const auto noted = WordsIn(ruling["notes"], "rule");
  for (const std::string& rule : WordsIn(take("notes"))) EXPECT_TRUE(noted.contains(rule)) << rule;
  for (const std::string& rule : WordsIn(take("no_notes"))) {
    EXPECT_FALSE(noted.contains(rule)) << rule;
  }
  for (const auto& detail : take("detail")) {
    EXPECT_TRUE(HasDetail(ruling, detail.first.Scalar(), detail.second)) << detail.second;
  }
  if (!expect["verdict"]) expect["verdict"] = wanted.empty() ? "legal" : "illegal";
  EXPECT_TRUE(Matches(expect, ruling, noted.contains("detour"))) << expect;
}

void PlayCase(const YAML::Node& given) {
  History history(record::ParseGame(YAML::Dump(given["game"]), "game"));
  ExpectRuling(history, given["expect_game"]);
  if (!given["steps"]) return;
  const DiceSource dice = SeededDice(1);
  for (const YAML::Node& step : given["steps"]) {
    YAML::Node list;
    list.push_back(step["do"]);
    history.Append(record::ParseActions(YAML::Dump(list), "step", history.GetGame()).at(0).step,
                   dice);
    ExpectRuling(history, step["expect"]);
  }
}

struct Case {
  std::string name;  // Its file, and its number there.
  YAML::Node node;
};

void PrintTo(const Case& one, std::ostream* out) { *out << one.node["name"].Scalar(); }

std::vector<Case> AllCases() {
  std::vector<Case> cases;
  for (const std::string file : {"sequence", "movement", "deployment", "neutrals", "march", "doubt",
                                 "edges", "camera", "notes", "sets"}) {
    int number = 0;
    const YAML::Node all =
        YAML::Load(test::ReadWhole(test::SourcePath("tests/rules/cases/" + file + ".yaml")));
    for (const YAML::Node& one : all["cases"])
      cases.push_back({file + std::to_string(++number), one});
  }
  return cases;
}

class RuleCase : public testing::TestWithParam<Case> {};

TEST_P(RuleCase, GetsTheRulingsExpected) { PlayCase(Expanded(GetParam().node)); }

INSTANTIATE_TEST_SUITE_P(Rules, RuleCase, testing::ValuesIn(AllCases()),
                         [](const auto& one) { return one.param.name; });

}  // namespace
}  // namespace umpire
