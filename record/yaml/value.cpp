#include "record/yaml/value.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record::yaml {

void Value::Fault(const std::string& text) const {
  diagnostics_->Add(Line(), key_.empty() ? text : fmt::format("{}: {}", key_, text));
}

Value Value::AsBareKey(std::string_view key) const {
  Value nothing(nullptr, *diagnostics_, key);
  nothing.bare_line_ = Line();
  return nothing;
}

std::optional<std::string> Value::Text() const {
  if (!*this) return std::nullopt;
  if (IsList() || IsMap()) {
    Fault("this needs a single value. If it is text with a colon or brackets, put it in quotes.");
    return std::nullopt;
  }
  if (node_->text.size() > limit::kTextBytes) {
    Fault(fmt::format("this is longer than the limit of {} bytes. Shorten it.", limit::kTextBytes));
    return std::nullopt;
  }
  return decimals_ != nullptr ? node_->text + "," + decimals_->text : node_->text;
}

std::optional<std::string> Value::Name() const {
  const std::optional<std::string> text = Text();
  if (!text) return std::nullopt;
  std::string name = TidyName(*text);
  if (!name.empty() && name.size() <= limit::kNameBytes) return name;
  Fault(name.empty()
            ? "this is empty. Give a name."
            : fmt::format("this is longer than the limit of {} bytes for a name. Shorten it.",
                          limit::kNameBytes));
  return std::nullopt;
}

template <typename Parse>
auto Value::Parsed(Parse parse) const -> std::optional<decltype(parse(""))> {
  const std::optional<std::string> text = Text();
  if (!text) return std::nullopt;
  try {
    return parse(*text);
  } catch (const InputError& error) {
    Fault(error.what());
    return std::nullopt;
  }
}

std::optional<bool> Value::Flag() const {
  return Parsed([](std::string_view text) {
    if (const std::optional<bool> flag = ParseYesOrNo(text)) return *flag;
    throw InputError(Quoted(text) + " is neither true nor false. Write one of those.");
  });
}

std::optional<int> Value::Whole(int least, int most) const {
  return Parsed([&](std::string_view text) { return ParseWhole(text, least, most); });
}

std::optional<Points> Value::ArmyPoints() const { return Parsed(ParsePoints); }
std::optional<Degrees> Value::Facing() const { return Parsed(ParseFacing); }
std::optional<Seconds> Value::Time() const { return Parsed(ParseTime); }

bool Value::Allows(Millimetres length, Sign sign) const {
  if (Abs(length) > limit::kLength) {
    Fault(fmt::format("{:g} mm is past the limit of {:g} m. Check the number and its unit.",
                      length.value, limit::kLength / 1000_mm));
  } else if (sign != Sign::kAny && length < 0_mm) {
    Fault(fmt::format("{:g} mm is negative. Give a length above 0.", length.value));
  } else if (sign == Sign::kPositive && length < 0.01_mm) {
    Fault(fmt::format("{:g} mm is no size at all. Give a length above 0.", length.value));
  } else {
    return true;
  }
  return false;
}

std::optional<Millimetres> Value::Length(Sign sign) const {
  const auto length = Parsed([](std::string_view text) { return ParseLength(text); });
  return length && Allows(*length, sign) ? length : std::nullopt;
}

std::optional<Extent> Value::TwoLengths(Sign sign, std::string_view example) const {
  std::vector<Value> parts;
  const bool has_decimal_commas = IsList() && node_->children.size() > 2;
  for (const TreeNode* child : node_->children) {
    if (has_decimal_commas && child->after_decimal_comma && !parts.empty() &&
        parts.back().decimals_ == nullptr) {
      parts.back().decimals_ = child;
    } else {
      parts.emplace_back(child, *diagnostics_, key_);
    }
  }
  // `[1,5,2]` could be split either way.
  if (!IsList() || parts.size() != 2 || !parts[0] || !parts[1] ||
      (has_decimal_commas && parts[1].node_->after_decimal_comma)) {
    Fault(fmt::format("this needs two lengths. Write it like {}.", example));
    return std::nullopt;
  }
  const auto first = parts[0].Length(sign);
  const auto second = parts[1].Length(sign);
  return first && second ? std::optional(Extent{*first, *second}) : std::nullopt;
}

std::optional<Extent> Value::Size() const {
  if (!*this) return std::nullopt;
  if (!IsText()) return TwoLengths(Sign::kPositive, "[60, 40] or 6x4 ft");
  const auto size = Parsed([](std::string_view text) { return ParseExtent(text); });
  const bool allowed =
      size && Allows(size->width, Sign::kPositive) && Allows(size->depth, Sign::kPositive);
  return allowed ? size : std::nullopt;
}

std::optional<TablePoint> Value::Point() const {
  const auto both = *this ? TwoLengths(Sign::kAny, "[900, 200]") : std::nullopt;
  return both ? std::optional(TablePoint{both->width, both->depth}) : std::nullopt;
}

std::optional<std::vector<TablePoint>> Value::Path() const {
  if (!*this) return std::nullopt;
  const std::size_t faults_before = diagnostics_->Count();
  std::vector<TablePoint> path;
  for (const Value& item : Items(limit::kPoints)) {
    if (!item.IsList()) {
      item.Fault("this needs a list of points. Write it like [[900, 200], [950, 300]].");
      break;
    }
    path.push_back(item.Point().value_or(TablePoint{}));
  }
  return diagnostics_->Count() == faults_before ? std::optional(path) : std::nullopt;
}

std::optional<std::size_t> Value::Choice(std::span<const std::string_view> words) const {
  return Parsed([&](std::string_view text) {
    const auto found = std::ranges::find(words, WordKey(text));
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    throw InputError(Quoted(text) + " is not known. " +
                     Suggest(text, {words.begin(), words.end()}));
  });
}

std::vector<Value> Value::Items(std::size_t most) const {
  if (!*this) return {};
  if (!IsList()) return {*this};
  std::vector<Value> items;
  for (const TreeNode* child : node_->children) {
    const Value item(child, *diagnostics_, key_);
    if (item) items.push_back(item);
  }
  if (items.size() > most) {
    // With no items, every name that refers to one would be a further fault.
    diagnostics_->Stop(Line(), fmt::format("{}: this has {} items, and the limit is {}. Use fewer.",
                                           key_, items.size(), most));
  }
  return items;
}

}  // namespace umpire::record::yaml
