#include "record/diagnostics.h"

#include <algorithm>

#include "record/limits.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {

void Diagnostics::Add(int line, std::string text) {
  ++count_;
  std::pair fault(line, std::move(text));
  if (std::ranges::find(faults_, fault) != faults_.end()) return;
  const auto later = std::ranges::find_if(faults_, [&](auto& other) { return other.first > line; });
  faults_.insert(later, std::move(fault));
  if (faults_.size() == limit::kFaults) {
    throw InputError(Message() + "\n" + file_ + ": there may be more faults. Mend these first.");
  }
}

void Diagnostics::Stop(int line, std::string text) {
  Add(line, std::move(text));
  throw InputError(Message());
}

std::string Diagnostics::WithPlace(int line, const std::string& text) const {
  return file_ + (line > 0 ? ":" + std::to_string(line) : "") + ": " + text;
}

void Diagnostics::Warn(int line, const std::string& text) const {
  if (warn_) warn_(WithPlace(line, text));
}

void Diagnostics::ThrowIfAny() const {
  if (!faults_.empty()) throw InputError(Message());
}

std::string Diagnostics::Message() const {
  std::string message;
  for (const auto& [line, text] : faults_) {
    if (!message.empty()) message += '\n';
    message += WithPlace(line, text);
  }
  return message;
}

}  // namespace umpire::record
