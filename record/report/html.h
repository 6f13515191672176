#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace umpire::record {

// A piece of a page. Text becomes one only by being escaped, so a player's words cannot be markup.
class Html {
 public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  Html(double number);  // To two decimals at most.
  Html(int number) : Html(static_cast<double>(number)) {}
  Html(std::size_t number) : Html(static_cast<double>(number)) {}

  // Markup of our own. Only a constant can be one.
  struct Pattern {
    consteval Pattern(const char* constant) : markup(constant) {}
    std::string_view markup;
  };
  // `pattern` with each {} replaced by the next of `parts`.
  Html(Pattern pattern, std::initializer_list<Html> parts);

  // A data URL for a PNG or a JPEG.
  static Html PictureUrl(std::string_view bytes);

  Html& operator+=(const Html& more);
  void Add(Pattern pattern, std::initializer_list<Html> parts = {}) {
    *this += Html(pattern, parts);
  }

  [[nodiscard]] bool IsEmpty() const { return markup_.empty(); }
  [[nodiscard]] const std::string& Markup() const { return markup_; }

 private:
  std::string markup_;
};

}  // namespace umpire::record
