// Writes YAML that is laid out for people, and that any YAML reader takes as we mean it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire::record::yaml {

// One value, ready to be written.
class OutputNode {
 public:
  static OutputNode Text(std::string_view text);  // Quoted only if it must be.
  static OutputNode Plain(std::string yaml);      // Such as `true`.
  static OutputNode Number(double number);        // With just the digits that read back exactly.
  // In inches if `unit` is, and a short number of them is exact; otherwise a number of millimetres.
  static OutputNode Length(Millimetres length, DisplayUnit unit = DisplayUnit::kMillimetres);
  static OutputNode Pair(Millimetres first, Millimetres second,
                         DisplayUnit unit = DisplayUnit::kMillimetres);
  static OutputNode Point(TablePoint point, DisplayUnit unit = DisplayUnit::kMillimetres);
  static OutputNode Path(const std::vector<TablePoint>& points,
                         DisplayUnit unit = DisplayUnit::kMillimetres);
  static OutputNode List();
  static OutputNode Map();

  void Add(OutputNode item);                         // To a list.
  void Set(std::string_view key, OutputNode value);  // In a map. An empty list or map is left out.
  void SetText(std::string_view key, std::string_view text);          // Unless it is empty.
  void SetFlag(std::string_view key, bool flag, bool usual = false);  // Unless it is the usual.

  [[nodiscard]] bool IsEmpty() const { return kind_ != Kind::kScalar && children_.empty(); }
  [[nodiscard]] std::string OneLine() const;
  // Of a map: a line for each key, under which whatever fits on one line stays on one.
  [[nodiscard]] std::string Page() const;

 private:
  enum class Kind { kScalar, kList, kMap };
  OutputNode(Kind kind, std::string text);
  void WriteBlock(std::string& page, const std::string& indent, const std::string& first) const;

  Kind kind_;
  std::string key_, text_;
  std::vector<OutputNode> children_;
};

}  // namespace umpire::record::yaml
