#include "record/yaml/missing_length_units.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "record/limits.h"
#include "record/words.h"

namespace umpire::record::yaml {
namespace {

struct LeastLength {
  std::string_view section, key;  // With no section, the key may be anywhere.
  Millimetres least;
};

// Each is above what people write in inches, and below what they mean in millimetres.
constexpr LeastLength kLeastLengths[] = {{"table", "size", 250_mm},
                                         {"markers", "size", 5_mm},
                                         {"", "size", least::kBase},
                                         {"", "oval", least::kBase},
                                         {"", "diameter", least::kBase},
                                         {"", "marker_size", 5_mm},
                                         {"", "marker_at", 3_mm},
                                         {"camera", "height", 250_mm},
                                         {"terrain", "height", 5_mm},
                                         {"", "critical_distance", least::kRange},
                                         {"", "deployment_reach", least::kRange},
                                         {"", "range", least::kRange},
                                         {"", "charge", least::kCharge},
                                         {"", "radius", 13_mm},
                                         {"", "move", least::kCharge},
                                         {"", "over", 12_mm},
                                         {"", "within", 12_mm},
                                         {"", "link", 12_mm},
                                         {"", "span", least::kCharge},
                                         {"", "zone_depth", least::kRange},
                                         {"", "round_up_to", 5_mm},
                                         {"", "tidy", 2_mm},
                                         {"", "tolerance", 0.3_mm}};

constexpr std::string_view kPointKeys[] = {"at",      "to",   "via",    "seat",
                                           "outline", "line", "sector", "parking"};

class MissingUnitFinder {
 public:
  explicit MissingUnitFinder(Extent table) : table_(table) {}

  void Visit(const TreeNode& node, const std::string& section, const std::string& key) {
    if (const std::optional<std::string> typed = AsOneMeasure(node)) {
      Check(*typed, node.line, section, key);
      return;
    }
    if (node.kind != TreeNode::Kind::kMap) {
      CheckOutline(node, key);
      for (const TreeNode* item : node.children) Visit(*item, section, key);
      return;
    }
    const auto& parts = node.children;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      if (i + 2 < parts.size() && parts[i + 2]->after_decimal_comma) continue;
      const std::string inner = WordKey(parts[i]->text);
      Visit(*parts[i + 1], inner == "<<" ? section : key, inner == "<<" ? key : inner);
    }
  }

  void Report(const Diagnostics& diagnostics) {
    // A whole file in centimetres lies in the corner tenth of the table.
    if (points_ >= 2 && points_in_tenth_ == points_) found_.emplace("points", *first_point_);
    std::vector<Finding> findings;
    findings.reserve(found_.size());
    for (const auto& [kind, finding] : found_) findings.push_back(finding);
    std::ranges::stable_sort(findings, {}, &Finding::line);
    for (const auto& [line, text, more] : findings) {
      diagnostics.Warn(line,
                       more > 0 ? fmt::format("{} The same goes for {} more.", text, more) : text);
    }
  }

 private:
  struct Finding {
    int line = 0;
    std::string text;
    int more = 0;
  };

  // A single value as it is, and `[60, 40]` as "60 x 40".
  static std::optional<std::string> AsOneMeasure(const TreeNode& node) {
    const auto is_text = [](const TreeNode* part) { return part->kind == TreeNode::Kind::kText; };
    if (is_text(&node)) return node.text;
    if (node.kind != TreeNode::Kind::kList || node.children.empty() ||
        !std::ranges::all_of(node.children, is_text)) {
      return std::nullopt;
    }
    return node.children.size() == 2 ? node.children[0]->text + " x " + node.children[1]->text : "";
  }

  void Check(const std::string& typed, int line, const std::string& section,
             const std::string& key) {
    if (std::ranges::count(kPointKeys, key) > 0) return CheckPoint(typed, line, section, key);
    const auto* rule = std::ranges::find_if(kLeastLengths, [&](const LeastLength& length) {
      return length.key == key && (length.section.empty() || length.section == section);
    });
    if (rule == std::end(kLeastLengths)) return;
    if (const auto advice = MissingUnitAdvice(typed, rule->least)) {
      const char* form = key == "marker_at" ? " Here each number takes its own: [0, -1 in]." : "";
      Note(std::string(rule->section) + key, {line, key + ": " + *advice + form});
    }
  }

  // Whether a point has no unit, and lies in the south-west corner: `share` of each of the sides.
  [[nodiscard]] bool IsInCorner(const std::string& typed, double share) const {
    const std::optional<Extent> point = BareExtent(typed);
    return point && point->width >= 0_mm && point->width <= table_.width * share &&
           point->depth >= 0_mm && point->depth <= table_.depth * share;
  }

  static Finding InCorner(const std::string& typed, int line, const std::string& key) {
    const auto [x, y] = *BareExtent(typed);
    return {line,
            fmt::format("{0}: [{1:g}, {2:g}] has no unit, so it is in millimetres, and in the "
                        "table's very corner. If you mean inches or centimetres, add the "
                        "unit, like [{1:g} in, {2:g} in]. If not, add mm.",
                        key, x.value, y.value)};
  }

  void CheckPoint(const std::string& typed, int line, const std::string& section,
                  const std::string& key) {
    if (typed.find(" x ") == std::string::npos) return;  // `to` may also be a name.
    ++points_;
    if (!IsInCorner(typed, 0.1)) return;
    ++points_in_tenth_;
    if (!first_point_) first_point_ = InCorner(typed, line, key);
    // An anchor belongs in the corner, and an outline may reach it.
    const bool is_lone = section != "anchors" && (key == "at" || key == "to" || key == "seat");
    if (is_lone && IsInCorner(typed, 1_mm / kInch)) Note("points", InCorner(typed, line, key));
  }

  void CheckOutline(const TreeNode& list, const std::string& key) {
    const auto is_in_corner = [&](const TreeNode* point) {
      return IsInCorner(AsOneMeasure(*point).value_or(""), 1_mm / kInch);
    };
    if (std::ranges::count(kPointKeys, key) > 0 && !list.children.empty() &&
        std::ranges::all_of(list.children, is_in_corner)) {
      Note("points", InCorner(*AsOneMeasure(*list.children.back()), list.line, key));
    }
  }

  void Note(const std::string& kind, const Finding& finding) {
    if (const auto [first, is_new] = found_.emplace(kind, finding); !is_new) ++first->second.more;
  }

  Extent table_;
  std::map<std::string, Finding> found_;
  std::optional<Finding> first_point_;
  int points_ = 0, points_in_tenth_ = 0;
};

}  // namespace

void WarnOfMissingUnits(const TreeNode& root, Extent table, const Diagnostics& diagnostics) {
  MissingUnitFinder finder(table);
  finder.Visit(root, "", "");
  finder.Report(diagnostics);
}

}  // namespace umpire::record::yaml
