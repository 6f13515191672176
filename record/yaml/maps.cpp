// The part of value.h that reads maps.
#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <map>
#include <ranges>

#include "record/words.h"
#include "record/yaml/value.h"

namespace umpire::record::yaml {
namespace {

std::string HelpWithKey(const std::string& key, bool has_value,
                        const std::vector<std::string>& known) {
  if (!has_value && key.find(':') != std::string::npos) return "Put a space after the colon.";
  std::string help = Suggest(key, known);
  if (has_value || NearestName(key, known)) return help;
  return "If it is the rest of some text with a comma, put that text in quotes. " + help;
}

}  // namespace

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
    if (const auto meant = NearestName(typed, known)) put(*meant, value);
  }
  return fields;
}

Value Fields::operator[](std::string_view key) const {
  const auto found = std::ranges::find(values_, key, &Value::key_);
  assert(found != values_.end() && "the key was given to Value::Map");
  return *found;
}

Value Fields::Need(std::string_view key, std::string_view example) const {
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
