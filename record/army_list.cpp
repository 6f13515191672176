#include "record/army_list.h"

#include <fmt/core.h>

#include "record/disk.h"
#include "record/encoding.h"
#include "record/limits.h"
#include "record/lists/army_list_builder.h"

namespace umpire::record {

ArmyList ImportArmyList(const std::filesystem::path& file, const std::optional<Base>& base,
                        const ImportOptions& options) {
  return ParseArmyList(ReadBytes(file, limit::kRosterBytes, "army list"), file.string(), base,
                       options);
}

ArmyList ParseArmyList(std::string_view bytes, std::string_view name,
                       const std::optional<Base>& base, const ImportOptions& options) {
  ArmyListBuilder list(name, base);
  Diagnostics& diagnostics = list.FileDiagnostics();
  const bool is_zip = bytes.starts_with("PK\x03\x04");
  const std::string text =
      is_zip ? DecodeText(UnpackRoster(bytes, diagnostics), name) : DecodeText(bytes, name);
  const std::size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string::npos) diagnostics.Stop(0, "this file is empty. Save the list again.");
  if (is_zip || text[first] == '<') {
    ReadRoster(text, options, list);
  } else if (text[first] == '{' && text.find("\"roster\"") != std::string::npos) {
    diagnostics.Stop(0, "this roster is in JSON. Export it as .ros or .rosz instead.");
  } else if (bytes.size() > limit::kFileBytes) {
    diagnostics.Stop(
        0, fmt::format("this is larger than {} MB, the limit for a spreadsheet. Save just the "
                       "sheet with the army on it.",
                       limit::kFileBytes / limit::kMegabyte));
  } else {
    ReadSpreadsheet(text, options, list);
  }
  return list.Finish();
}

void AddMarkerTab(Base& base, MarkerId marker) {
  constexpr Millimetres kWhiteMargin{3};
  base.markers.push_back(
      {marker, {.forward = -(base.depth + Game().marker_size) / 2 - kWhiteMargin}});
}

}  // namespace umpire::record
