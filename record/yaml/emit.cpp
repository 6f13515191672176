#include "record/yaml/emit.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "record/encoding.h"
#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::record::yaml {
namespace {

bool IsLetterOrDigit(char32_t character) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

bool IsPrintable(char32_t character) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return character == U' ' ||
         (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO);
}

bool NeedsQuotes(const std::u32string& text) {
  const auto is_harmless = [](char32_t c) {
    return IsLetterOrDigit(c) || std::u32string_view(U" _-.'()/+").find(c) != std::string::npos;
  };
  if (text.empty() || !IsLetterOrDigit(text.front()) || text.back() == U' ' ||
      !std::ranges::all_of(text, is_harmless)) {
    return true;
  }
  // Other readers would take these for numbers, dates, truths or nothing.
  const std::string word = NameKey(ToUtf8(text));
  const bool is_numeric = !word.empty() && IsDigit(word[0]) &&
                          word.find_first_not_of("0123456789abcdefox_.+-") == std::string::npos;
  return is_numeric || word == "null" || ParseYesOrNo(word).has_value();
}

}  // namespace

OutputNode::OutputNode(Kind kind, std::string text) : kind_(kind), text_(std::move(text)) {}

OutputNode OutputNode::Text(std::string_view text) {
  const std::u32string characters = ToCharacters(text);
  if (!NeedsQuotes(characters)) return Plain(ToUtf8(characters));
  std::string quoted = "\"";
  for (const char32_t character : characters) {
    const auto code = static_cast<unsigned>(character);
    if (character == U'"' || character == U'\\') quoted += '\\';
    if (IsPrintable(character)) {
      quoted += ToUtf8({&character, 1});
    } else {
      quoted += code > 0xFFFF ? fmt::format("\\U{:08X}", code) : fmt::format("\\u{:04X}", code);
    }
  }
  return Plain(quoted + '"');
}

OutputNode OutputNode::Plain(std::string yaml) { return {Kind::kScalar, std::move(yaml)}; }
OutputNode OutputNode::Number(double number) { return Plain(fmt::format("{}", number + 0.0)); }
OutputNode OutputNode::List() { return {Kind::kList, ""}; }
OutputNode OutputNode::Map() { return {Kind::kMap, ""}; }

OutputNode OutputNode::Length(Millimetres length, DisplayUnit unit) {
  if (unit == DisplayUnit::kInches && length != 0_mm && Abs(length) < 1e9_mm) {
    std::string inches = fmt::format("{} in", std::round(length / kInch * 1000) / 1000);
    if (ParseLength(inches) == length) return Plain(std::move(inches));
  }
  return Number(length.value);
}

OutputNode OutputNode::Pair(Millimetres first, Millimetres second, DisplayUnit unit) {
  return Plain(fmt::format("[{}, {}]", Length(first, unit).text_, Length(second, unit).text_));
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
  if (value.IsEmpty()) return;
  value.key_ = Text(key).text_;
  Add(std::move(value));
}

void OutputNode::SetText(std::string_view key, std::string_view text) {
  if (!text.empty()) Set(key, Text(text));
}

void OutputNode::SetFlag(std::string_view key, bool flag, bool usual) {
  if (flag != usual) Set(key, Plain(flag ? "true" : "false"));
}

std::string OutputNode::OneLine() const {
  if (kind_ == Kind::kScalar) return text_;
  std::string line;
  for (const OutputNode& child : children_) {
    if (!line.empty()) line += ", ";
    if (kind_ == Kind::kMap) line += child.key_ + ": ";
    line += child.OneLine();
  }
  return kind_ == Kind::kMap ? "{" + line + "}" : "[" + line + "]";
}

std::string OutputNode::Page() const {
  std::string page;
  WriteBlock(page, "", "");
  return page;
}

void OutputNode::WriteBlock(std::string& page, const std::string& indent,
                            const std::string& first) const {
  constexpr std::size_t kWidth = 110;
  for (const OutputNode& child : children_) {
    const std::string start = (&child == children_.data() ? first : indent) +
                              (kind_ == Kind::kMap ? child.key_ + ":" : "-");
    const std::string line = start + " " + child.OneLine();
    const bool is_section = indent.empty() || (child.kind_ == Kind::kList && !child.IsEmpty() &&
                                               child.children_.front().kind_ == Kind::kMap);
    if (child.children_.empty() || (!is_section && line.size() <= kWidth)) {
      page += line + '\n';
    } else if (kind_ == Kind::kList) {
      child.WriteBlock(page, indent + "  ", start + " ");
    } else {
      page += start + '\n';
      child.WriteBlock(page, indent + "  ", indent + "  ");
    }
  }
}

}  // namespace umpire::record::yaml
