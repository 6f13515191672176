#include "record/sets/terms.h"

#include <fmt/format.h>

#include "record/game/parse_context.h"
#include "record/numbers.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

constexpr yaml::EnumWords<Whom, 4> kWhomWords{{"enemies", "friends", "units", "terrain"}};
constexpr yaml::EnumWords<WhichBases, 3> kWhichBasesWords{{"any", "every", "wholly"}};
constexpr yaml::EnumWords<Arc, 4> kArcWords{{"ahead", "front", "flank", "rear"}};
constexpr double kMostTimes = 100;

// The 2 of "2 move", "2 x move" or "2bw". With no number it is 1.
double TimesIn(std::string number) {
  for (const char* sign : {"x", "×", "*"}) ReplaceAll(number, sign, "");
  const double times = TidyName(number).empty() ? 1 : ParseNumber(number);
  if (times > 0 && times <= kMostTimes) return times;
  throw InputError(fmt::format("{} is out of range. Give more than 0, and at most {}.",
                               Quoted(TidyName(number)), kMostTimes));
}

void AddTerm(const std::string& term, Allowance& allowance) {
  if (Matches("moves?$", term)) {
    allowance.moves += TimesIn(term.substr(0, term.rfind("move")));
  } else if (Matches(R"(^\d* ?d\d+$)", term)) {
    if (allowance.dice > 0) throw InputError("this has dice twice. Write them as one, like 2D6.");
    const std::size_t letter = term.find('d');
    allowance.dice = letter == 0 ? 1 : ParseWhole(term.substr(0, letter), 1, 20);
    allowance.faces = ParseWhole(term.substr(letter + 1), 2, 100);
  } else if (Matches(R"(^[\d.,/ ½¼¾]+(bw|mm|cm|in|inch|inches|ft|"|')$)", term)) {
    const GameLength length = ParseGameLength(term);
    allowance.more = {allowance.more.fixed + length.fixed,
                      allowance.more.base_widths + length.base_widths};
  } else if (BareExtent(term)) {
    throw InputError(fmt::format("{} has no unit. Write it like `{} in`.", Quoted(term), term));
  } else {
    throw InputError(Quoted(term) +
                     " is not understood. Add up `move`, lengths with their unit, and dice, like "
                     "`2 move + 1 in + D6`.");
  }
}

GapTest GapTestOf(const yaml::Fields& fields, std::string_view bound) {
  GapTest test{.within = bound != "over"};
  if (!bound.empty()) test.limit = ReadGameLength(fields[bound]);
  const yaml::Value whom = bound == "over" && !fields["of"] ? fields.Required("from", "enemies")
                                                            : fields.Required("of", "enemies");
  SetIfGiven(test.whom, whom.Word(kWhomWords));
  test.type = NameKey(fields["type"].Name().value_or(""));
  SetIfGiven(test.bases, fields["bases"].Word(kWhichBasesWords));
  test.in_their = fields["in_their"].Word(kArcWords);
  test.in_our = fields["in_our"].Word(kArcWords);
  if (test.whom == Whom::kTerrain && (test.in_their || test.in_our))
    whom.Fault("arcs are measured only between units. Take out the arc, or name units.");
  if (!test.within && fields["bases"])
    fields["bases"].Fault("every base must always be `over`. Take this out.");
  return test;
}

}  // namespace

GameLength ParseGameLength(std::string_view typed, DisplayUnit bare) {
  const std::string key = NameKey(typed);
  if (key.ends_with("bw")) return {.base_widths = TimesIn(key.substr(0, key.size() - 2))};
  const Millimetres length = ParseLength(typed, bare);
  if (length >= 0_mm && length <= limit::kLength) return {length};
  throw InputError(Quoted(typed) + " is negative or far too long. Check the number and its unit.");
}

std::string FormatGameLength(GameLength length, DisplayUnit unit) {
  return length.base_widths > 0 ? fmt::format("{} bw", length.base_widths)
                                : FormatLength(length.fixed, unit);
}

std::optional<GameLength> ReadGameLength(const yaml::Value& value) {
  const std::optional<std::string> typed = value.Text();
  if (!typed) return std::nullopt;
  try {
    return ParseGameLength(*typed);
  } catch (const InputError& error) {
    value.Fault(error.what());
    return GameLength{};
  }
}

MovesByType ReadMovesByType(const yaml::Value& value) {
  MovesByType moves;
  if (!value.IsMap()) {
    if (const auto move = ReadGameLength(value)) moves[kEveryOtherType] = *move;
    return moves;
  }
  for (const auto& [key, length] : value.Entries(NameKey)) {
    const std::string type = NameKey(key.Name().value_or(""));
    if (!length) key.Fault(Quoted(type) + " has no move. Write it like `cavalry: 18 in`.");
    moves[type] = ReadGameLength(length).value_or(GameLength{});
  }
  return moves;
}

Allowance ReadAllowance(const yaml::Value& value) {
  Allowance allowance;
  std::string terms = value.Text().value_or("move");
  ReplaceAll(terms, "+", "\n");
  try {
    ForEachLine(terms + "\n", [&](std::string_view term) { AddTerm(NameKey(term), allowance); });
  } catch (const InputError& error) {
    value.Fault(error.what());
  }
  return allowance;
}

std::vector<GapTest> ReadGapTests(const yaml::Value& value) {
  std::vector<GapTest> tests;
  for (const yaml::Value& item : value.Items()) {
    const yaml::Fields fields =
        item.Map({"over", "from", "within", "of", "type", "bases", "in_their", "in_our"});
    const std::string_view bound = fields.OneOf({"over", "within"});
    if (!bound.empty()) tests.push_back(GapTestOf(fields, bound));
  }
  return tests;
}

SetNote ReadSetNote(const yaml::Value& value) {
  const yaml::Fields fields =
      value.Map({"say", "within", "of", "type", "bases", "in_their", "in_our"});
  return {TidyName(fields.Required("say", "is close to").Text().value_or("")),
          GapTestOf(fields, "within")};
}

}  // namespace umpire::record
