#include "record/report/html.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "record/encoding.h"

namespace umpire::record {

Html::Html(std::string_view text) {
  for (const char c : MendUtf8(text)) {
    if (std::string_view("&<>\"'").find(c) != std::string_view::npos) {
      markup_ += fmt::format("&#{};", static_cast<int>(c));
    } else {
      markup_ += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
}

Html::Html(double number) : markup_(fmt::format("{}", std::round(number * 100) / 100 + 0.0)) {}

Html::Html(Pattern pattern, std::initializer_list<Html> parts) {
  std::string_view rest = pattern.markup;
  for (const Html& part : parts) {
    const std::size_t gap = rest.find("{}");
    if (gap == std::string_view::npos) throw std::logic_error("A pattern has too few gaps.");
    markup_.append(rest.substr(0, gap)).append(part.markup_);
    rest.remove_prefix(gap + 2);
  }
  markup_ += rest;
}

Html Html::PictureUrl(std::string_view bytes) {
  constexpr std::string_view kBase64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  Html url = bytes.starts_with("\x89PNG") ? "data:image/png;base64," : "data:image/jpeg;base64,";
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      url.markup_ += i <= group.size() ? kBase64[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return url;
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

}  // namespace umpire::record
