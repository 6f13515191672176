// One line of text: a number as typed in a field, or a ruling as kept in a match.
#include "record/numbers.h"
#include "record/ruling_lines.h"
#include "record/words.h"
#include "tests/fuzz/fuzz.h"

void umpire::test::Fuzz(std::string_view bytes) {
  if (const auto length = UnlessRefused([&] { return record::ParseLength(bytes); })) {
    Require(std::isfinite(length->value), "A length is not finite.");
  }
  UnlessRefused([&] { return record::ParseBase(bytes); });
  UnlessRefused([&] { return record::ParseFacing(bytes); });
  UnlessRefused([&] { return record::ParseTime(bytes); });
  UnlessRefused([&] { return record::RulingText(bytes); });
  UnlessRefused([&] { return record::RulingsCsv({std::string(bytes)}); });
  const std::string name = record::TidyName(bytes);
  Require(record::TidyName(name) == name, "A tidy name was tidied further.");
}
