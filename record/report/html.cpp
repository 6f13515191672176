#include "record/report/html.h"

#include <fmt/core.h>
#include <glib.h>

#include <cassert>
#include <cmath>

namespace umpire::record {

Html::Html(std::string_view text) {
  for (const char c : text) {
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
    assert(gap != std::string_view::npos && "a pattern has a gap for each part");
    markup_.append(rest.substr(0, gap)).append(part.markup_);
    rest.remove_prefix(gap + 2);
  }
  markup_ += rest;
}

Html Html::PictureUrl(std::string_view bytes) {
  Html url = bytes.starts_with("\x89PNG") ? "data:image/png;base64," : "data:image/jpeg;base64,";
  g_autofree char* base64 =
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size());
  url.markup_ += base64;
  return url;
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

}  // namespace umpire::record
