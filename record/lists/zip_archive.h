#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "record/diagnostics.h"

struct zip;

namespace umpire::record {

// A .rosz, .xlsx or .ods file. Each call stops with a fault if it is damaged or past a limit.
class ZipArchive {
 public:
  // `bytes` must outlive it.
  ZipArchive(std::string_view bytes, Diagnostics& diagnostics);

  [[nodiscard]] std::vector<std::string> Names() const;
  // Letter case is ignored in a name.
  [[nodiscard]] bool Has(const std::string& name) const;
  // The limit on unpacked bytes is for all the calls together.
  [[nodiscard]] std::string Unpack(const std::string& name);

 private:
  [[noreturn]] void StopAsDamaged() const;

  Diagnostics& diagnostics_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::size_t unpacked_ = 0;
};

}  // namespace umpire::record
