// Numbers, words and encodings as people type and save them.
#include "record/numbers.h"
#include "record/text/encoding.h"
#include "record/words.h"
#include "tests/record/fixtures.h"

namespace umpire::record {
namespace {

TEST(Lengths, AreReadAsPeopleTypeThem) {
  const std::pair<const char*, double> cases[] = {
      {"300", 300},          {" +300 MM ", 300}, {"30cm", 300},      {"12,5 cm", 125},
      {"1.8 m", 1800},       {"1.800 m", 1800},  {"1 800", 1800},    {"1,800.5", 1800.5},
      {"1.800,5", 1800.5},   {"0,125 m", 125},   {"12 in", 304.8},   {"12\"", 304.8},
      {"12”", 304.8},        {"12″", 304.8},     {"12''", 304.8},    {"12 Inches", 304.8},
      {"1 1/2\"", 38.1},     {"1-1/2 in", 38.1}, {"1½”", 38.1},      {"½ in", 12.7},
      {"3/4\"", 19.05},      {"6'", 1828.8},     {"6’", 1828.8},     {"5' 6\"", 1676.4},
      {"5 ft 6 in", 1676.4}, {"−31", -31},       {".5", 0.5},        {"1e3", 1000},
      {"３００", 300},       {"010", 10},        {"30\u00A0cm", 300}};
  for (const auto& [typed, millimetres] : cases)
    EXPECT_EQ(ParseLength(typed).value, millimetres) << typed;
}

TEST(Lengths, TakeTheGivenUnitOnlyWhenBare) {
  EXPECT_EQ(ParseLength("12", DisplayUnit::kInches), 304.8_mm);
  EXPECT_EQ(ParseLength("12 mm", DisplayUnit::kInches), 12_mm);
}

TEST(Lengths, ThatAreAmbiguousOrNotFiniteAreRefused) {
  const auto refusal = [](const char* typed) {
    return Refusal([&] { static_cast<void>(ParseLength(typed)); });
  };
  EXPECT_TRUE(Says(refusal("1,800 mm"), "could mean 1800 or 1.800"));
  for (const char* typed : {"", "cm", ".inf", ".nan", "1e999", "1/0", "11/2\"", "12 parsecs", "1 2",
                            "12-15", "0x10", "1.2.3", "5' 14\""}) {
    EXPECT_TRUE(Says(refusal(typed), "is not a finite length")) << typed;
  }
}

TEST(Extents, ShareAUnitThatIsGivenOnce) {
  for (const char* typed :
       {"6x4 ft", "6 X 4ft", "6ftx4ft", "6' × 4'", "72 by 48 in", "6 ft x 48\"", "6' x 4"}) {
    EXPECT_EQ(ParseExtent(typed), (Extent{1828.8_mm, 1219.2_mm})) << typed;
  }
}

TEST(Bases, TakeTheirShapeFromTheirWords) {
  EXPECT_EQ(ParseBase("60x40"), (Base{BaseShape::kRectangle, 60_mm, 40_mm}));
  EXPECT_EQ(ParseBase("32mm"), (Base{BaseShape::kRound, 32_mm, 32_mm}));
  EXPECT_EQ(ParseBase("Ø32"), (Base{BaseShape::kRound, 32_mm, 32_mm}));
  EXPECT_EQ(ParseBase("1\" square"), (Base{BaseShape::kRectangle, 25.4_mm, 25.4_mm}));
  EXPECT_EQ(ParseBase("75 x 42 mm Oval"), (Base{BaseShape::kOval, 75_mm, 42_mm}));
  EXPECT_THROW(static_cast<void>(ParseBase("60x40 round")), InputError);
  EXPECT_THROW(static_cast<void>(ParseBase("0")), InputError);
}

TEST(FacingsAndTimes, HaveTheirOwnNotations) {
  EXPECT_EQ(ParseFacing("90°"), 90_deg);
  EXPECT_EQ(ParseFacing("North-West"), 315_deg);
  EXPECT_EQ(ParseTime("1:01:15,5"), 3675.5_s);
  EXPECT_EQ(ParseTime("75 s"), 75_s);
  EXPECT_THROW(static_cast<void>(ParseTime("-1")), InputError);
  EXPECT_THROW(static_cast<void>(ParseTime("1:75")), InputError);
}

TEST(Names, AreTheSameWhateverTheirCaseSpacingAndQuotes) {
  EXPECT_EQ(NameKey(" KING’S\u00A0 Own "), NameKey("King's own"));
  EXPECT_EQ(NameKey("ГУСАРЫ"), NameKey("Гусары"));
  EXPECT_EQ(NameKey("GROSSE Garde"), NameKey("Große Garde"));
  EXPECT_NE(NameKey("Jägers"), NameKey("Jagers"));
}

TEST(Names, ThatAreWrongGetTheNearestOrElseTheChoices) {
  const std::vector<std::string> names{"1st Foot", "2nd Foot", "Hussars"};
  EXPECT_EQ(Suggest("Husars", names), "Did you mean 'Hussars'?");
  EXPECT_EQ(Suggest("2dn foot", names), "Did you mean '2nd Foot'?");
  EXPECT_EQ(Suggest("Zeppelin", names), "Choose from: 1st Foot, 2nd Foot, Hussars.");
}

std::string Decoded(const std::string& bytes, const WarningSink& warn = {}) {
  Diagnostics diagnostics("f", warn);
  return DecodeText(bytes, diagnostics);
}

TEST(Encodings, AreToldApart) {
  EXPECT_EQ(Decoded("12\x94 J\xE4ger \x80"), "12” Jäger €");
  EXPECT_EQ(Decoded("Jäger, 騎兵\nand J\xE4ger\n"), "Jäger, 騎兵\nand Jäger\n");
  EXPECT_EQ(Decoded(std::string("\xFF\xFE\x3D\xD8\x0E\xDC", 6)), "🐎");
  EXPECT_EQ(Decoded("Cazadores de España"), "Cazadores de España");
}

TEST(Encodings, ThatAreAssumedAreWarnedOfOnceWithTheResult) {
  std::vector<std::string> warnings;
  const auto keep = [&](const std::string& text) { warnings.push_back(text); };
  Decoded("Jäger", keep);
  Decoded(
      "units:\nP\xEC"
      "chota\nT\xEC\x9Ek\xE1",
      keep);
  EXPECT_EQ(warnings,
            std::vector<std::string>{"f:2: this is read as Windows-1252: 'Pìchota'. If those are "
                                     "the wrong letters, save the file as UTF-8."});
}

TEST(Encodings, OfOtherScriptsAndBinaryFilesAreRefused) {
  const auto refusal = [](const std::string& bytes) { return Refusal([&] { Decoded(bytes); }); };
  EXPECT_TRUE(Says(refusal("\nname: \xC3\xF3\xF1\xE0\xF0\xFB"), "f:2: cannot tell which alphabet"));
  EXPECT_TRUE(Says(refusal("\x89PNG\r\n\x1A\n"), "not a plain text file"));
  EXPECT_TRUE(Says(refusal("{\\rtf1 table"), "not a plain text file"));
}

}  // namespace
}  // namespace umpire::record
