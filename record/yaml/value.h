// Reads a Document as a game's own types. A value that is wrong adds a fault and reads as nullopt,
// as one that is absent does, so that a reader carries on and every fault is found in one pass.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/limits.h"
#include "record/numbers.h"
#include "record/yaml/document.h"

namespace umpire::record::yaml {

enum class Sign { kAny, kNotNegative, kPositive };

// The words for an enum's values, in the enum's order.
template <typename Enum, std::size_t Count>
struct EnumWords {
  std::string_view words[Count];
  constexpr std::string_view operator[](Enum value) const {
    return words[static_cast<std::size_t>(value)];
  }
};

class Fields;
struct Entry;

// It must not outlive its Document or its Diagnostics.
class Value {
 public:
  Value(const TreeNode* node, Diagnostics& diagnostics, std::string_view key = "")
      : node_(node), diagnostics_(&diagnostics), key_(key) {}

  // Whether it was given. A key with nothing after it counts as left out.
  explicit operator bool() const {
    return node_ != nullptr && node_->kind != TreeNode::Kind::kNothing;
  }
  [[nodiscard]] bool IsText() const { return Is(TreeNode::Kind::kText); }
  [[nodiscard]] bool IsList() const { return Is(TreeNode::Kind::kList); }
  [[nodiscard]] bool IsMap() const { return Is(TreeNode::Kind::kMap); }
  [[nodiscard]] int Line() const { return node_ != nullptr ? node_->line : bare_line_; }
  // `text` gives the cause and the remedy. The line and the key are put in front.
  void Fault(const std::string& text) const;

  // Takes this word as a key with nothing after it, and returns that nothing.
  [[nodiscard]] Value AsBareKey(std::string_view key) const;

  [[nodiscard]] std::optional<std::string> Text() const;
  [[nodiscard]] std::optional<std::string> Name() const;  // Tidied, and not empty.
  [[nodiscard]] std::optional<bool> Flag() const;
  [[nodiscard]] std::optional<int> Whole(int least, int most) const;
  [[nodiscard]] std::optional<Points> ArmyPoints() const;
  [[nodiscard]] std::optional<double> Factor() const;
  [[nodiscard]] std::optional<Millimetres> Length(Sign sign) const;
  [[nodiscard]] std::optional<Extent> Size() const;
  [[nodiscard]] std::optional<TablePoint> Point() const;
  [[nodiscard]] std::optional<std::vector<TablePoint>> Path() const;
  [[nodiscard]] std::optional<Degrees> Facing() const;
  [[nodiscard]] std::optional<Seconds> Time() const;

  // Its place among `words`.
  [[nodiscard]] std::optional<std::size_t> Choice(std::span<const std::string_view> words) const;
  template <typename Enum, std::size_t Count>
  [[nodiscard]] std::optional<Enum> Word(const EnumWords<Enum, Count>& words) const {
    const std::optional<std::size_t> place = Choice(words.words);
    return place ? std::optional(static_cast<Enum>(*place)) : std::nullopt;
  }

  // A value that is not a list is a list of one. Empty items are left out.
  [[nodiscard]] std::vector<Value> Items(std::size_t most = limit::kListItems) const;
  // Of a map whose keys are the user's own names. Merges are done, and a repeated key is a fault.
  // `identity` tells which keys are the same.
  [[nodiscard]] std::vector<Entry> Entries(std::string (*identity)(std::string_view)) const;
  // Of a map with fixed keys. Any other key is a fault.
  [[nodiscard]] Fields Map(std::span<const std::string_view> keys) const;
  [[nodiscard]] Fields Map(std::initializer_list<std::string_view> keys) const;

 private:
  friend class Fields;

  [[nodiscard]] bool Is(TreeNode::Kind kind) const {
    return node_ != nullptr && node_->kind == kind;
  }
  template <typename Parse>
  auto Parsed(Parse parse) const -> std::optional<decltype(parse(""))>;
  void AddMapsToMerge(std::vector<const TreeNode*>& stack) const;
  [[nodiscard]] bool CheckRange(Millimetres length, Sign sign) const;
  [[nodiscard]] std::optional<Extent> TwoLengths(Sign sign, std::string_view example) const;

  const TreeNode* node_;
  Diagnostics* diagnostics_;
  std::string_view key_;
  int bare_line_ = 0;
  const TreeNode* decimals_ = nullptr;  // What YAML took for the next item, after a decimal comma.
};

struct Entry {
  Value key, value;
};

class Fields {
 public:
  // `key` must be one of those given to Value::Map.
  [[nodiscard]] Value operator[](std::string_view key) const;
  // Adds a fault if the map lacks it. `example` shows a value for it.
  [[nodiscard]] Value Required(std::string_view key, std::string_view example) const;
  // Which of `keys` is given. Adds a fault, and returns "", unless exactly one is.
  [[nodiscard]] std::string_view OneOf(std::initializer_list<std::string_view> keys) const;
  // Whether the key is there, even with nothing after it.
  [[nodiscard]] bool Mentions(std::string_view key) const { return (*this)[key].node_ != nullptr; }

 private:
  friend class Value;
  explicit Fields(const Value& map) : map_(map), is_garbled_(map && !map.IsMap()) {}

  Value map_;
  bool is_garbled_;  // It has had a fault that would explain a missing key.
  std::vector<Value> values_;
};

}  // namespace umpire::record::yaml
