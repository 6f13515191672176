#include "calibration/lens_fields.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <stdexcept>

#include "rules/vocabulary/input_error.h"

namespace umpire::calibration {
namespace {

constexpr int kDeepestLensNesting = 200;  // OpenCV's parser recurses without a limit.
constexpr int kMostValuesInAField = 64;   // YAML's aliases can make a short file endless.

bool AppendNumbers(const cv::FileNode& node, std::vector<double>& numbers, int& budget) {
  if (--budget < 0) return false;
  if (node.isMap()) return AppendNumbers(node["data"], numbers, budget);
  if (!node.isSeq())
    return (node.isInt() || node.isReal()) && std::isfinite(numbers.emplace_back(node.real()));
  bool all = true;
  for (const cv::FileNode& item : node) all = all && AppendNumbers(item, numbers, budget);
  return all;
}

bool AppendNumbers(const YAML::Node& node, std::vector<double>& numbers, int& budget) {
  if (--budget < 0 || !node) return false;
  if (node.IsMap()) return AppendNumbers(node["data"], numbers, budget);
  if (!node.IsSequence()) return std::isfinite(numbers.emplace_back(node.as<double>(NAN)));
  return std::all_of(node.begin(), node.end(),
                     [&](const YAML::Node& item) { return AppendNumbers(item, numbers, budget); });
}

template <typename Node>
LensField FieldOf(const Node& node, std::string word) {
  std::vector<double> numbers;
  int budget = kMostValuesInAField;
  if (!AppendNumbers(node, numbers, budget)) return {.word = std::move(word)};
  return {numbers};
}

LensFields FileStorageFields(const std::string& text) {
  int depth = 0;
  for (const char c : text) {
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
    if (depth > kDeepestLensNesting || c == '\0') throw InputError("it is not a lens file");
  }
  try {
    const cv::FileStorage file(text + "\n", cv::FileStorage::READ | cv::FileStorage::MEMORY);
    LensFields fields;
    for (const cv::FileNode& node : file.root())
      fields.emplace(node.name(), FieldOf(node, node.string()));
    return fields;
  } catch (const cv::Exception&) {
    throw InputError(
        "it is cut off, is indented with tabs, or is not in OpenCV's FileStorage form");
  } catch (const std::length_error&) {  // How OpenCV's parser reports an empty key.
    throw InputError("it is not in OpenCV's FileStorage form");
  }
}

LensFields YamlFields(const std::string& text) {
  try {
    const YAML::Node root = YAML::Load(text);
    if (!root.IsMap()) throw InputError("it is not a lens file");
    LensFields fields;
    for (const auto& entry : root)
      fields.emplace(entry.first.Scalar(), FieldOf(entry.second, entry.second.Scalar()));
    return fields;
  } catch (const YAML::Exception& error) {
    throw InputError(fmt::format("it is not a lens file, or its YAML is broken at line {}",
                                 error.mark.line + 1));
  }
}

}  // namespace

LensFields ParseLensFields(std::string_view bytes) {
  std::string text(bytes);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  constexpr std::size_t kByteOrderMark = 3;
  for (const std::string_view signature : {"%YAML:", "<?xml", "{"}) {
    if (text.find(signature) <= kByteOrderMark) return FileStorageFields(text);
  }
  return YamlFields(text);
}

}  // namespace umpire::calibration
