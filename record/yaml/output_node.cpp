#include "record/yaml/output_node.h"

#include <fmt/core.h>
#include <glib.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <cmath>

#include "record/limits.h"
#include "record/numbers.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::record::yaml {
namespace {

// The emitter quotes only what would not parse. These would parse, but as something else.
bool NeedsQuotes(const std::u32string& text) {
  const auto is_alphanumeric = [](char32_t c) {
    return g_unichar_isalnum(c) || g_unichar_ismark(c);
  };
  const auto is_harmless = [&](char32_t c) {
    return is_alphanumeric(c) || std::u32string_view(U" _-.'()/+").find(c) != std::string::npos;
  };
  if (text.empty() || !is_alphanumeric(text.front()) || !std::ranges::all_of(text, is_harmless)) {
    return true;
  }
  const std::string word = NameKey(ToUtf8(text));
  const bool is_numeric = !word.empty() && IsDigit(word[0]) &&
                          word.find_first_not_of("0123456789abcdefox_.+-") == std::string::npos;
  return is_numeric || word == "null" || ParseYesOrNo(word).has_value();
}

void EmitText(YAML::Emitter& emitter, const std::string& text) {
  const std::u32string characters = ToCharacters(text);
  // Unless they are escaped, the reader takes odd spaces for a word processor's, and mends them.
  const auto is_odd = [](char32_t c) {
    return c != U' ' && (!g_unichar_isprint(c) || g_unichar_isspace(c));
  };
  emitter.SetOutputCharset(std::ranges::any_of(characters, is_odd) ? YAML::EscapeNonAscii
                                                                   : YAML::EmitNonAscii);
  if (NeedsQuotes(characters)) emitter << YAML::DoubleQuoted;
  emitter << ToUtf8(characters);
}

}  // namespace

OutputNode OutputNode::Text(std::string_view text) { return {Kind::kText, std::string(text)}; }

OutputNode OutputNode::Number(double number) {
  return {Kind::kLiteral, fmt::format("{}", number + 0.0)};
}

OutputNode OutputNode::Length(Millimetres length, DisplayUnit unit) {
  if (unit == DisplayUnit::kInches && length != 0_mm && Abs(length) <= limit::kLength) {
    std::string inches = fmt::format("{} in", std::round(length / kInch * 1000) / 1000);
    if (ParseLength(inches) == length) return {Kind::kLiteral, std::move(inches)};
  }
  return Number(length.value);
}

OutputNode OutputNode::Pair(Millimetres first, Millimetres second, DisplayUnit unit) {
  OutputNode pair = List();
  pair.children_ = {Length(first, unit), Length(second, unit)};
  return pair;
}

OutputNode OutputNode::Point(TablePoint point, DisplayUnit unit) {
  return Pair(point.x, point.y, unit);
}

OutputNode OutputNode::Path(const std::vector<TablePoint>& points, DisplayUnit unit) {
  OutputNode path = List();
  for (const TablePoint point : points) path.Add(Point(point, unit));
  return path;
}

void OutputNode::Add(OutputNode item) { children_.push_back(std::move(item)); }

void OutputNode::Set(std::string_view key, OutputNode value) {
  const bool is_scalar = value.kind_ == Kind::kText || value.kind_ == Kind::kLiteral;
  if (is_scalar || !value.children_.empty()) SetEvenIfEmpty(key, std::move(value));
}

void OutputNode::SetEvenIfEmpty(std::string_view key, OutputNode value) {
  value.key_ = key;
  Add(std::move(value));
}

void OutputNode::SetText(std::string_view key, std::string_view text) {
  if (!text.empty()) Set(key, Text(text));
}

void OutputNode::SetFlag(std::string_view key, bool flag, bool usual) {
  if (flag != usual) Set(key, {Kind::kLiteral, flag ? "true" : "false"});
}

std::string OutputNode::OneLine() const {
  YAML::Emitter emitter;
  Emit(emitter, 0, true);
  return emitter.c_str();
}

std::string OutputNode::Page() const {
  YAML::Emitter emitter;
  Emit(emitter, 0, false);
  return std::string(emitter.c_str()) + '\n';
}

std::size_t OutputNode::Width() const {
  std::size_t width = (key_.empty() ? 0 : key_.size() + 2) + text_.size();
  for (const OutputNode& child : children_) width += child.Width() + 2;
  return width;
}

void OutputNode::Emit(YAML::Emitter& emitter, int depth, bool on_one_line) const {
  constexpr std::size_t kWidth = 105;
  if (kind_ == Kind::kText) return EmitText(emitter, text_);
  if (kind_ == Kind::kLiteral) {
    emitter << text_;
    return;
  }
  const bool is_map = kind_ == Kind::kMap;
  const bool is_section =
      depth <= 1 || (!is_map && !children_.empty() && children_.front().kind_ == Kind::kMap);
  on_one_line = on_one_line || children_.empty() || (!is_section && Width() <= kWidth);
  emitter << (on_one_line ? YAML::Flow : YAML::Block) << (is_map ? YAML::BeginMap : YAML::BeginSeq);
  for (const OutputNode& child : children_) {
    if (is_map) EmitText(emitter, child.key_);
    child.Emit(emitter, depth + 1, on_one_line);
  }
  emitter << (is_map ? YAML::EndMap : YAML::EndSeq);
}

}  // namespace umpire::record::yaml
