#include "record/numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "record/limits.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::record {
namespace {

// In lower case, with the typographer's fractions, marks and signs as a typewriter has them.
std::string NormalisedMeasure(std::string_view typed) {
  constexpr std::size_t kLongestMeasure = 100;
  if (typed.size() > kLongestMeasure) return "?";
  std::string text(typed);
  for (const std::string fraction : {"½", "¼", "¾", "⅓", "⅔", "⅛", "⅜", "⅝", "⅞"}) {
    ReplaceAll(text, fraction, " " + fraction);
  }
  ReplaceAll(text, "º", "°");
  text = NameKey(text);
  ReplaceAll(text, "⁄", "/");
  ReplaceAll(text, "''", "\"");
  ReplaceAll(text, "×", "x");
  return text;
}

// Reads a normalised measure from left to right. A read that fails moves nothing.
class NumberScanner {
 public:
  explicit NumberScanner(std::string_view typed) : typed_(typed), text_(NormalisedMeasure(typed)) {}

  bool AtEnd() {
    SkipSpaces();
    return at_ == text_.size();
  }

  // A word must not run on into other letters, but for the x of `6ftx4ft`.
  bool Take(std::initializer_list<std::string_view> words) {
    SkipSpaces();
    return std::ranges::any_of(words, [&](std::string_view word) {
      if (text_.compare(at_, word.size(), word) != 0) return false;
      const char next = Peek(word.size());
      if (IsLetter(word.back()) && IsLetter(next) && next != 'x') return false;
      at_ += word.size();
      return true;
    });
  }

  std::optional<double> Number() {
    const std::size_t start = at_;
    const bool negative = Take({"-"});
    if (!negative) Take({"+"});
    SkipSpaces();
    std::optional<double> value = Fraction();
    if (!value) {
      value = Decimal();
      if (value && *value == std::floor(*value)) *value += FractionAfterWhole();
    }
    if (!value) at_ = start;
    return value && negative ? -*value : value;
  }

  struct Measure {
    double figure;
    std::optional<Millimetres> unit;

    [[nodiscard]] Millimetres In(Millimetres bare) const {
      const Millimetres one = unit.value_or(bare);
      // So that 12 in is the very number that 304.8 is.
      return {one == 1_mm ? figure : std::round(figure * one.value * 1e6) / 1e6};
    }
  };

  std::optional<Measure> Length() {
    const std::optional<double> figure = Number();
    if (!figure) return std::nullopt;
    if (Take({"ft.", "ft", "feet", "foot", "'"})) return Measure{WithInches(*figure), kFoot};
    if (TakeInches()) return Measure{*figure, kInch};
    if (Take({"mm.", "mm", "millimetres", "millimeters", "millimetre", "millimeter", "мм"})) {
      return Measure{*figure, 1_mm};
    }
    if (Take(
            {"cm.", "cm", "cms", "centimetres", "centimeters", "centimetre", "centimeter", "см"})) {
      return Measure{*figure, 10_mm};
    }
    if (Take({"m", "metres", "meters", "metre", "meter"})) return Measure{*figure, 1000_mm};
    return Measure{*figure, std::nullopt};
  }

  // The second of two lengths, with the first.
  std::optional<Extent> By(const Measure& first, Millimetres bare) {
    const std::size_t start = at_;
    const auto second = Take({"x", "*", "by"}) ? Length() : std::nullopt;
    if (second) {
      return Extent{first.In(second->unit.value_or(bare)), second->In(first.unit.value_or(bare))};
    }
    at_ = start;
    return std::nullopt;
  }

  [[noreturn]] void Refuse(std::string_view kind, std::string_view examples) const {
    throw InputError(
        fmt::format("{} is not {}. Write it like {}.", Quoted(typed_), kind, examples));
  }

 private:
  static constexpr Millimetres kFoot{304.8};
  static constexpr double kLargest = 1e15;

  static bool IsLetter(char c) { return c >= 'a' && c <= 'z'; }
  [[nodiscard]] char Peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  void SkipSpaces() {
    while (Peek() == ' ') ++at_;
  }
  [[nodiscard]] std::size_t DigitsAhead(std::size_t ahead) const {
    std::size_t count = 0;
    while (IsDigit(Peek(ahead + count))) ++count;
    return count;
  }
  std::string TakeDigits() {
    const std::size_t count = DigitsAhead(0);
    at_ += count;
    return text_.substr(at_ - count, count);
  }
  static std::optional<double> FromDigits(const std::string& digits) {
    double value = 0;
    const auto error = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec;
    return error == std::errc() && value < kLargest ? std::optional(value) : std::nullopt;
  }

  bool TakeInches() { return Take({"in.", "in", "ins", "inches", "inch", "\""}); }

  double WithInches(double feet) {
    const std::size_t start = at_;
    Take({"-"});
    const std::optional<double> inches = Number();
    if (inches && *inches >= 0 && *inches < 12) {
      TakeInches();
      return feet + std::copysign(*inches / 12, feet);
    }
    at_ = start;
    return feet;
  }

  std::optional<double> Fraction() {
    const std::size_t start = at_;
    const std::optional<double> top = FromDigits(TakeDigits());
    if (top && Peek() == '/') {
      ++at_;
      const std::optional<double> bottom = FromDigits(TakeDigits());
      if (bottom && *bottom > *top) return *top / *bottom;  // `11/2` is a slip for `1 1/2`.
    }
    at_ = start;
    return std::nullopt;
  }

  double FractionAfterWhole() {
    if (Peek() != ' ' && Peek() != '-') return 0;
    ++at_;
    const std::optional<double> part = Fraction();
    if (!part) --at_;
    return part.value_or(0);
  }

  // The digits before the decimal mark, less any marks that group them in threes.
  std::string WholePart() {
    std::string digits = TakeDigits();
    const char mark = Peek();
    const auto is_group = [&](std::size_t ahead) {
      return Peek(ahead) == mark && DigitsAhead(ahead + 1) == 3;
    };
    if (digits.empty() || digits.size() > 3 || digits[0] == '0' || !is_group(0) ||
        std::string_view(" _,.'").find(mark) == std::string_view::npos) {
      return digits;
    }
    const bool stands_alone = (Peek(4) != ',' && Peek(4) != '.') || !IsDigit(Peek(5));
    if (mark == '.' && stands_alone) return digits;
    if (mark == ',' && stands_alone) {
      throw InputError(fmt::format("{0} could mean {1}{2} or {1}.{2}. Write it as one of those.",
                                   Quoted(typed_), digits, text_.substr(at_ + 1, 3)));
    }
    while (is_group(0)) {
      ++at_;
      digits += TakeDigits();
    }
    return digits;
  }

  std::optional<double> Decimal() {
    std::string digits = WholePart();
    if (Peek() == '.' || (Peek() == ',' && IsDigit(Peek(1)))) {
      ++at_;
      digits += "." + TakeDigits();
    }
    const std::size_t sign = Peek(1) == '-' || Peek(1) == '+' ? 1 : 0;
    if (Peek() == 'e' && IsDigit(Peek(1 + sign))) {
      digits += text_.substr(at_, 1 + sign);
      at_ += 1 + sign;
      digits += TakeDigits();
    }
    return FromDigits(digits);
  }

  std::string_view typed_;
  std::string text_;
  std::size_t at_ = 0;
};

Millimetres OneOf(DisplayUnit unit) {
  if (unit == DisplayUnit::kInches) return kInch;
  return unit == DisplayUnit::kCentimetres ? 10_mm : 1_mm;
}

std::optional<BaseShape> TakeShape(NumberScanner& scanner) {
  if (scanner.Take({"round", "circle", "circular", "diameter", "dia.", "dia", "ø", "⌀"})) {
    return BaseShape::kRound;
  }
  if (scanner.Take({"oval"})) return BaseShape::kOval;
  if (scanner.Take({"square", "rectangle", "rectangular"})) return BaseShape::kRectangle;
  return std::nullopt;
}

}  // namespace

double ParseNumber(std::string_view typed) {
  NumberScanner scanner(typed);
  const std::optional<double> number = scanner.Number();
  if (!number || !scanner.AtEnd()) scanner.Refuse("a finite number", "3 or 12.5");
  return *number;
}

int ParseWhole(std::string_view typed, int least, int most) {
  NumberScanner scanner(typed);
  const std::optional<double> number = scanner.Number();
  if (number && scanner.AtEnd() && *number == std::floor(*number) && *number >= least &&
      *number <= most) {
    return static_cast<int>(*number);
  }
  throw InputError(fmt::format("{} cannot be used. Give a whole number from {} to {}.",
                               Quoted(typed), least, most));
}

Points ParsePoints(std::string_view typed) {
  NumberScanner scanner(typed);
  const std::optional<double> number = scanner.Number();
  scanner.Take({"pts.", "pts", "pt", "points", "point"});
  if (!number || !scanner.AtEnd()) scanner.Refuse("a finite number of points", "3 or 12.5");
  if (*number < 0 || Points{*number} > limit::kArmyPoints) {
    throw InputError(fmt::format("{} is {}. Give points from 0 to {:.0f}.", Quoted(typed),
                                 *number < 0 ? "negative" : "too many", limit::kArmyPoints.value));
  }
  return {*number};
}

Millimetres ParseLength(std::string_view typed, DisplayUnit bare) {
  NumberScanner scanner(typed);
  const auto length = scanner.Length();
  if (!length || !scanner.AtEnd()) scanner.Refuse("a finite length", "300 mm, 30 cm or 12 in");
  return length->In(OneOf(bare));
}

Degrees ParseFacing(std::string_view typed) {
  constexpr std::array<std::array<std::string_view, 2>, 8> kCompass{{{"n", "north"},
                                                                     {"ne", "northeast"},
                                                                     {"e", "east"},
                                                                     {"se", "southeast"},
                                                                     {"s", "south"},
                                                                     {"sw", "southwest"},
                                                                     {"w", "west"},
                                                                     {"nw", "northwest"}}};
  NumberScanner scanner(typed);
  if (const std::optional<double> degrees = scanner.Number()) {
    scanner.Take({"°", "deg", "degrees"});
    if (scanner.AtEnd()) return {*degrees};
  }
  std::string word = WordKey(typed);
  std::erase(word, '_');
  Degrees facing;
  for (const auto& [short_name, long_name] : kCompass) {
    if (word == short_name || word == long_name) return facing;
    facing += 45_deg;
  }
  scanner.Refuse("a facing", "90 or east");
}

Seconds ParseTime(std::string_view typed) {
  NumberScanner scanner(typed);
  Seconds time;
  for (int part = 0; part < 3; ++part) {
    const std::optional<double> figure = scanner.Number();
    if (!figure || std::signbit(*figure) || (part > 0 && *figure >= 60)) break;
    time = time * 60 + Seconds{*figure};
    if (scanner.Take({":"})) continue;
    scanner.Take({"s", "sec", "secs", "seconds"});
    if (scanner.AtEnd()) return time;
    break;
  }
  scanner.Refuse("a time", "75 (seconds) or 1:15");
}

Extent ParseExtent(std::string_view typed, DisplayUnit bare) {
  NumberScanner scanner(typed);
  const auto first = scanner.Length();
  const auto extent = first ? scanner.By(*first, OneOf(bare)) : std::nullopt;
  if (!extent || !scanner.AtEnd()) scanner.Refuse("two lengths", "60x40 mm or 6x4 ft");
  return *extent;
}

Base ParseBase(std::string_view typed, DisplayUnit bare) {
  constexpr std::string_view kExamples = "60x40 mm, 32 mm round, 40 mm square or 75x42 mm oval";
  NumberScanner scanner(typed);
  std::optional<BaseShape> shape = TakeShape(scanner);
  const auto first = scanner.Length();
  if (!first) scanner.Refuse("a base size", kExamples);
  const auto both = scanner.By(*first, OneOf(bare));
  if (!shape) shape = TakeShape(scanner);
  const Extent size = both.value_or(Extent{first->In(OneOf(bare)), first->In(OneOf(bare))});
  const Base base{.shape = shape.value_or(both ? BaseShape::kRectangle : BaseShape::kRound),
                  .frontage = size.width,
                  .depth = size.depth};
  if (!scanner.AtEnd() || std::min(size.width, size.depth) < 1_mm ||
      std::max(size.width, size.depth) > limit::kLength ||
      (base.shape == BaseShape::kRound && size.width != size.depth)) {
    scanner.Refuse("a base size", kExamples);
  }
  return base;
}

std::optional<Extent> BareExtent(std::string_view typed) {
  try {
    NumberScanner scanner(typed);
    TakeShape(scanner);
    const std::optional<double> first = scanner.Number();
    const std::optional<double> second = scanner.Take({"x", "*", "by"}) ? scanner.Number() : first;
    TakeShape(scanner);
    if (!first || !second || !scanner.AtEnd()) return std::nullopt;
    return Extent{{*first}, {*second}};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<std::string> MissingUnitAdvice(std::string_view typed, Millimetres least) {
  const std::optional<Extent> bare = BareExtent(typed);
  const Millimetres longer = bare ? std::max(Abs(bare->width), Abs(bare->depth)) : 0_mm;
  if (longer == 0_mm || longer >= least) return std::nullopt;
  const bool is_one =
      typed.find_first_of("x*") == std::string_view::npos && bare->width == bare->depth;
  const std::string figures = is_one
                                  ? fmt::format("{:g}", bare->width.value)
                                  : fmt::format("{:g}x{:g}", bare->width.value, bare->depth.value);
  return fmt::format(
      "{0} has no unit, so it is only {0} mm. If you mean inches or centimetres, add the unit, "
      "like {0} in. If not, write {0} mm.",
      figures);
}

}  // namespace umpire::record
