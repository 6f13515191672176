#include "record/yaml/document.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <istream>
#include <map>

#include "record/limits.h"
#include "record/text/encoding.h"
#include "record/text/strings.h"
#include "record/words.h"

namespace umpire::record::yaml {
namespace {

constexpr auto kNone = std::string_view::npos;

// Undoes what word processors, web pages and the Tab key do to YAML. No line changes its number.
std::string WithoutEditorArtefacts(std::string text) {
  for (const char* space : {"\u00A0", "\u2007", "\u2009", "\u202F", "\u3000"}) {
    ReplaceAll(text, space, " ");
  }
  ReplaceAll(text, "\u200B", "");
  // How wide a tab is matters only if other lines are indented with spaces.
  bool spaces_indent = false;
  ForEachLine(text, [&](std::string_view line) {
    const std::size_t first = line.find_first_not_of(" \t");
    spaces_indent |= line.starts_with(' ') && first != kNone && line[first] != '#';
  });
  std::string result;
  ForEachLine(text, [&](std::string_view line) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (line.starts_with("```")) line = {};  // Pasted from a web page, with its fence.
    const std::size_t first = std::min(line.find_first_not_of(" \t"), line.size());
    std::string indent(line.substr(0, first));
    if (!spaces_indent) ReplaceAll(indent, "\t", "  ");
    result += indent;
    line.remove_prefix(first);
    for (const std::string_view bullet : {"– ", "— ", "• "}) {
      if (!line.starts_with(bullet)) continue;
      result += "- ";
      line.remove_prefix(bullet.size());
    }
    result.append(line) += '\n';
  });
  // yaml-cpp notices a quote that is never closed only if no line end follows it.
  result.erase(result.find_last_not_of('\n') + 1);
  // It would hold a whole file of JSON in memory, in case that turned out to be a key.
  const std::size_t start = result.find_first_not_of(" \n");
  if (start != kNone && (result[start] == '[' || result[start] == '{')) result.insert(0, "--- ");
  return result;
}

// Hands text to the parser, but only so far beyond the last value that the parser gave back: it
// keeps what it has read ahead as tokens, at some hundred times the size.
class ReadAheadLimiter : public std::streambuf {
 public:
  explicit ReadAheadLimiter(std::string& text) : end_(text.data() + text.size()) {
    setg(text.data(), text.data(), text.data());
    AllowMore();
  }
  void AllowMore() {
    setg(eback(), gptr(), gptr() + std::min<std::ptrdiff_t>(end_ - gptr(), limit::kItemBytes));
  }
  [[nodiscard]] bool HitLimit() const { return hit_limit_; }

 private:
  int_type underflow() override {
    hit_limit_ |= gptr() != end_;
    return traits_type::eof();
  }

  char* end_;
  bool hit_limit_ = false;
};

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string text, std::deque<TreeNode>& nodes, Diagnostics& diagnostics)
      : text_(std::move(text)), input_(text_), nodes_(nodes), diagnostics_(diagnostics) {}

  const TreeNode& Build() {
    std::istream stream(&input_);
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) {
      }
    } catch (const YAML::Exception& error) {
      RefuseIfTooLong();
      StopWithExplanation(error);
    }
    RefuseIfTooLong();
    return root_ != nullptr ? *root_ : nodes_.emplace_back();
  }

 private:
  using Kind = TreeNode::Kind;

  void OnDocumentStart(const YAML::Mark& mark) override {
    // The parser makes empty documents without end out of a stray comma.
    if (mark.pos == document_start_)
      StopWithExplanation(YAML::Exception(mark, "a stray character"));
    document_start_ = mark.pos;
    anchors_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::string_view rest = From(mark.pos);
    const std::string_view word = rest.substr(0, 4);
    const bool whole_word = rest.size() == 4 || rest.substr(0, 5).find_first_of(" \n,]}") == 4;
    // With a capital, it is more likely a name than nothing.
    const bool is_name = whole_word && (word == "Null" || word == "NULL");
    TreeNode& node = Begin(is_name ? Kind::kText : Kind::kNothing, mark);
    if (is_name) node.text = word;
    Finish(node, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    TreeNode& node = Begin(Kind::kText, mark);
    // yaml-cpp gives the escapes \_ and \N as single bytes, which are not UTF-8.
    node.text = tag == "?" ? value : ToUtf8(ToCharacters(value));
    if (tag == "?") {
      DropCurlyQuotes(node.text);
      const std::string_view around = From(mark.pos - 2);
      node.after_decimal_comma =
          around.size() > 2 && IsDigit(around[0]) && around[1] == ',' && IsDigit(around[2]);
    }
    node.weight += node.text.size() / 32;
    Count(node.weight - 1);
    Finish(node, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    line_ = mark.line + 1;
    input_.AllowMore();
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      diagnostics_.Stop(line_,
                        "this alias is inside the very value that it stands for. Remove it.");
    }
    Count(found->second->weight);
    Finish(*found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Open(Kind::kList, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Open(Kind::kMap, mark, anchor);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

  static void DropCurlyQuotes(std::string& text) {
    for (const auto& [open, close] : {std::pair("“", "”"), {"‘", "’"}, {"„", "“"}}) {
      constexpr std::size_t kBytes = 3;
      if (text.starts_with(open) && text.find(close, kBytes) == text.size() - kBytes) {
        text = text.substr(kBytes, text.size() - 2 * kBytes);
      }
    }
  }

  [[nodiscard]] std::string_view From(int position) const {
    const auto at = static_cast<std::size_t>(position);
    return at < text_.size() ? std::string_view(text_).substr(at) : "";
  }

  TreeNode& Begin(Kind kind, const YAML::Mark& mark) {
    // A missing value is marked where the next thing starts.
    if (kind != Kind::kNothing || line_ == 0) line_ = mark.line + 1;
    input_.AllowMore();
    Count(1);
    return nodes_.emplace_back(TreeNode{.kind = kind, .line = line_});
  }

  void Open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    open_.emplace_back(&Begin(kind, mark), anchor);
    if (open_.size() > limit::kNesting) {
      diagnostics_.Stop(line_,
                        fmt::format("values are nested more than {} deep, which is the limit. "
                                    "Look for brackets that are not closed.",
                                    limit::kNesting));
    }
  }

  void Close() {
    const auto [node, anchor] = open_.back();
    open_.pop_back();
    Finish(*node, anchor);
  }

  void Finish(const TreeNode& node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = &node;
    if (!open_.empty()) {
      TreeNode& parent = *open_.back().first;
      parent.children.push_back(&node);
      parent.weight += node.weight;
    } else if (root_ == nullptr || root_->kind == Kind::kNothing) {
      root_ = &node;
    } else if (node.kind != Kind::kNothing) {
      diagnostics_.Stop(
          node.line,
          "a second YAML document starts here. Remove the '---' above it, or indent this "
          "line like those before it.");
    }
  }

  void Count(std::size_t values) {
    values_ += values;
    if (values_ > limit::kValues) {
      diagnostics_.Stop(line_, fmt::format("the file holds more than {} values, counting what each "
                                           "alias stands for. That is the limit: make it smaller.",
                                           limit::kValues));
    }
  }

  void RefuseIfTooLong() {
    if (!input_.HitLimit()) return;
    diagnostics_.Stop(
        std::max(line_, 1),
        fmt::format("one item or comment here runs on for more than {} KB, which is the "
                    "limit. Look for a bracket or a quote that is not closed.",
                    limit::kItemBytes / limit::kKilobyte));
  }

  [[noreturn]] void StopWithExplanation(const YAML::Exception& error) {
    namespace message = YAML::ErrorMsg;
    const int open_line = open_.empty() ? line_ : open_.back().first->line;
    if (error.msg == message::END_OF_SEQ_FLOW || error.msg == message::END_OF_MAP_FLOW) {
      diagnostics_.Stop(open_line,
                        "a bracket that opens here is not closed, or a comma is missing. "
                        "Match each [ with ] and each { with }.");
    }
    if (error.msg == message::EOF_IN_SCALAR) {
      diagnostics_.Stop(std::max(line_, 1),
                        "a quote that opens here or just below is never closed. Close it.");
    }
    const int line = error.mark.line + 1;
    int number = 0;
    ForEachLine(text_, [&](std::string_view text) {
      if (++number == line && text.find('\t') < text.find_first_not_of(" \t")) {
        diagnostics_.Stop(line,
                          "this line is indented with a tab, and others with spaces. Use spaces.");
      }
    });
    diagnostics_.Stop(line,
                      fmt::format("this is not valid YAML ({}). Check the indentation and the "
                                  "brackets here and just above, put a space after each colon, "
                                  "and put quotes round text that holds any of : # [ {{ * &",
                                  TidyName(error.msg.substr(0, 100))));
  }

  std::string text_;
  ReadAheadLimiter input_;
  std::deque<TreeNode>& nodes_;
  Diagnostics& diagnostics_;
  std::vector<std::pair<TreeNode*, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, const TreeNode*> anchors_;  // Only of values that are complete.
  const TreeNode* root_ = nullptr;
  std::size_t values_ = 0;
  int line_ = 0;
  int document_start_ = -1;
};

}  // namespace

Document::Document(std::string_view bytes, Diagnostics& diagnostics) {
  root_ = &TreeBuilder(WithoutEditorArtefacts(DecodeText(bytes, diagnostics)), nodes_, diagnostics)
               .Build();
}

}  // namespace umpire::record::yaml
