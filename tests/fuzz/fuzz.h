// Each fuzzer defines Fuzz. Any crash, and any exception that escapes it, is a bug.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "rules/vocabulary/input_error.h"

namespace umpire::test {

void Fuzz(std::string_view bytes);

// What `read` returns, or nullopt if it refuses its input in the proper way.
template <typename Read>
auto UnlessRefused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

inline void Require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

}  // namespace umpire::test

// NOLINTNEXTLINE(misc-definitions-in-headers): each fuzzer is one source file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  umpire::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
