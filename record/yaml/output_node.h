// Writes YAML that is laid out for people, and that any YAML reader takes as we mean it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/game/model/game.h"

namespace YAML {
class Emitter;
}

namespace umpire::record::yaml {

// One value, ready to be written. YAML::Node will not do: it writes the name `No` with no quotes.
class OutputNode {
 public:
  static OutputNode Text(std::string_view text);  // Quoted only if it must be.
  static OutputNode Number(double number);        // With just the digits that read back exactly.
  // In inches if `unit` is, and a short number of them is exact; otherwise a number of millimetres.
  static OutputNode Length(Millimetres length, DisplayUnit unit = DisplayUnit::kMillimetres);
  static OutputNode Pair(Millimetres first, Millimetres second,
                         DisplayUnit unit = DisplayUnit::kMillimetres);
  static OutputNode Point(TablePoint point, DisplayUnit unit = DisplayUnit::kMillimetres);
  static OutputNode Path(const std::vector<TablePoint>& points,
                         DisplayUnit unit = DisplayUnit::kMillimetres);
  static OutputNode List() { return {Kind::kList}; }
  static OutputNode Map() { return {Kind::kMap}; }

  void Add(OutputNode item);                         // To a list.
  void Set(std::string_view key, OutputNode value);  // In a map. An empty list or map is left out.
  void SetEvenIfEmpty(std::string_view key, OutputNode value);
  void SetText(std::string_view key, std::string_view text);          // Unless it is empty.
  void SetFlag(std::string_view key, bool flag, bool usual = false);  // Unless it is the usual.

  [[nodiscard]] std::string OneLine() const;
  // Of a map: a line for each key, under which whatever fits on one line stays on one.
  [[nodiscard]] std::string Page() const;

 private:
  enum class Kind { kText, kLiteral, kList, kMap };
  OutputNode(Kind kind, std::string text = "") : kind_(kind), text_(std::move(text)) {}
  [[nodiscard]] std::size_t Width() const;  // On one line, roughly.
  void Emit(YAML::Emitter& emitter, int depth, bool on_one_line) const;

  Kind kind_;
  std::string key_, text_;
  std::vector<OutputNode> children_;
};

}  // namespace umpire::record::yaml
