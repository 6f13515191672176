#include "record/yaml/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <map>
#include <ranges>

#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record::yaml {
namespace {

// `at` and `to` are both places, and one is often written for the other.
std::optional<std::string> KeyMeant(const std::string& key, const std::vector<std::string>& known) {
  std::string other = key == "at" ? "to" : "at";
  if ((key == "at" || key == "to") && std::ranges::count(known, other) > 0) return other;
  return NearestName(key, known);
}

std::string HelpWithKey(const std::string& key, bool has_value,
                        const std::vector<std::string>& known) {
  if (!has_value && key.find(':') != std::string::npos) return "Put a space after the colon.";
  if (const auto meant = KeyMeant(key, known)) return "Did you mean " + Quoted(*meant) + "?";
  std::string help = Suggest(key, known);
  if (has_value) return help;
  return "If it is the rest of some text with a comma, put that text in quotes. " + help;
}

}  // namespace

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
std::optional<double> Value::Factor() const { return Parsed(ParseNumber); }
std::optional<Degrees> Value::Facing() const { return Parsed(ParseFacing); }
std::optional<Seconds> Value::Time() const { return Parsed(ParseTime); }

bool Value::CheckRange(Millimetres length, Sign sign) const {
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
  return length && CheckRange(*length, sign) ? length : std::nullopt;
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
      size && CheckRange(size->width, Sign::kPositive) && CheckRange(size->depth, Sign::kPositive);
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
  for (const Value& item : Items(limit::kOutlineVertices)) {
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

std::vector<Entry> Value::Entries(std::string (*identity)(std::string_view)) const {
  if (*this && !IsMap()) {
    Fault("this needs keys with values. Write each as `key: value`, with a space after the colon.");
  }
  std::vector<Entry> entries;
  std::map<std::string, const TreeNode*> seen;
  // A map's own keys come before those that it merges in with `<<`, and win over them.
  std::vector<const TreeNode*> maps;
  if (IsMap()) maps.push_back(node_);
  while (!maps.empty()) {
    const std::vector<const TreeNode*>& children = maps.back()->children;
    const bool is_merged = maps.back() != node_;
    maps.pop_back();
    for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
      const Value key(children[i], *diagnostics_, key_);
      const Value value(children[i + 1], *diagnostics_, key_);
      if (key.node_->after_decimal_comma && !value && !entries.empty() &&
          entries.back().value.IsText() && entries.back().value.decimals_ == nullptr) {
        entries.back().value.decimals_ = key.node_;
      } else if (!key.IsText()) {
        key.Fault("a key is missing here. Write `key: value`.");
      } else if (key.node_->text == "<<") {
        value.AddMapsToMerge(maps);
      } else if (const auto [first, is_new] = seen.emplace(identity(key.node_->text), key.node_);
                 is_new) {
        entries.push_back({key, value});
      } else if (!is_merged) {
        diagnostics_->Add(key.Line(),
                          fmt::format("{} is given twice, here and on line {}. Keep one.",
                                      Quoted(key.node_->text), first->second->line));
      }
    }
  }
  return entries;
}

void Value::AddMapsToMerge(std::vector<const TreeNode*>& stack) const {
  const std::vector<Value> items = Items();
  for (const Value& item : std::views::reverse(items)) {
    if (item.IsMap()) {
      stack.push_back(item.node_);
    } else {
      item.Fault("`<<` takes the alias of some keys and values. Write it like `<<: *foot`.");
    }
  }
}

Fields Value::Map(std::initializer_list<std::string_view> keys) const {
  return Map(std::span(keys.begin(), keys.size()));
}

Fields Value::Map(std::span<const std::string_view> keys) const {
  Fields fields(*this);
  for (const std::string_view key : keys) fields.values_.emplace_back(nullptr, *diagnostics_, key);
  const auto put = [&](std::string_view key, const Value& value) {
    const auto slot = std::ranges::find(fields.values_, key, &Value::key_);
    if (slot == fields.values_.end()) return false;
    if (slot->node_ == nullptr) {
      slot->node_ = value.node_;
      slot->decimals_ = value.decimals_;
    }
    return true;
  };
  if (IsText() && std::ranges::count(keys, "size") > 0 &&
      node_->text.find(':') == std::string::npos) {
    Fault("this needs keys with values. Write it like `{size: 60x40}`.");
    fields.is_garbled_ = true;
    return fields;
  }
  std::vector<Entry> unknown;
  for (const Entry& entry : Entries(WordKey)) {
    if (!put(WordKey(entry.key.node_->text), entry.value)) unknown.push_back(entry);
  }
  for (const auto& [key, value] : unknown) {
    const std::string& typed = key.node_->text;
    const std::vector<std::string> known(keys.begin(), keys.end());
    key.Fault(fmt::format(
        "there is no key {}. {}", Quoted(typed),
        known.empty() ? "Remove it." : HelpWithKey(typed, static_cast<bool>(value), known)));
    fields.is_garbled_ |= !value && typed.find(':') != std::string::npos;
    // Read on as if it were spelt right, so that one slip is one fault.
    if (const auto meant = KeyMeant(typed, known)) put(*meant, value);
  }
  return fields;
}

Value Fields::operator[](std::string_view key) const {
  const auto found = std::ranges::find(values_, key, &Value::key_);
  assert(found != values_.end() && "the key was given to Value::Map");
  return *found;
}

Value Fields::Required(std::string_view key, std::string_view example) const {
  const Value value = (*this)[key];
  if (!value && !is_garbled_) {
    map_.Fault(fmt::format("'{0}' is missing. Add it, like `{0}: {1}`.", key, example));
  }
  return value;
}

std::string_view Fields::OneOf(std::initializer_list<std::string_view> keys) const {
  std::vector<std::string_view> given;
  std::string choices;
  for (const std::string_view key : keys) {
    if ((*this)[key]) given.push_back(key);
    choices += fmt::format("{}'{}'", choices.empty() ? "" : " or ", key);
  }
  if (given.size() == 1) return given.front();
  if (given.size() > 1) {
    map_.Fault(fmt::format("'{}' and '{}' cannot go together. Keep one.", given[0], given[1]));
  } else if (!is_garbled_) {
    map_.Fault(fmt::format("{} is missing. Add one of them.", choices));
  }
  return "";
}

}  // namespace umpire::record::yaml
