// A YAML file as a tree of text with line numbers. Nothing is typed here, so that a unit may be
// called `No` or `1812`: only the reader of a key knows what its value is.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "record/diagnostics.h"

namespace umpire::record::yaml {

struct TreeNode {
  enum class Kind : char { kNothing, kText, kList, kMap };

  Kind kind = Kind::kNothing;
  // It follows a digit and a comma with no space, as the 5 of `[12,5 cm, 10 cm]` does.
  bool after_decimal_comma = false;
  int line = 0;
  std::size_t weight = 1;  // How many values it stands for, through every alias.
  std::string text;
  // Of a map, each key and then its value. A key is text, and `<<` has not yet been merged.
  std::vector<const TreeNode*> children;
};

class Document {
 public:
  // Throws InputError, through `diagnostics`, for bytes that are not YAML or are past a limit.
  Document(std::string_view bytes, Diagnostics& diagnostics);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] const TreeNode& Root() const { return *root_; }

 private:
  std::deque<TreeNode> nodes_;
  const TreeNode* root_ = nullptr;
};

}  // namespace umpire::record::yaml
