#include "record/army_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/army_file.h"
#include "record/disk.h"
#include "record/limits.h"
#include "record/lists/army_list_builder.h"
#include "record/lists/ods.h"
#include "record/lists/roster.h"
#include "record/lists/spreadsheet.h"
#include "record/lists/xlsx.h"
#include "record/lists/xml.h"
#include "record/text/encoding.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/table/mount.h"

namespace umpire::record {
namespace {

void ReadTextList(std::string_view bytes, const ImportOptions& options, ArmyListBuilder& list) {
  Diagnostics& diagnostics = list.FileDiagnostics();
  const std::string text = DecodeText(bytes, diagnostics, {options.encoding, true});
  const std::size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string::npos) diagnostics.Stop(0, "this file is empty. Save the list again.");
  if (text[first] == '<') {
    const std::string start = LowerCase(text.substr(first, 500));
    if (start.find("<roster") == std::string::npos &&
        Matches(R"(<(!doctype html|html|head|body|meta|style|div|table)\b)", start)) {
      diagnostics.Stop(0,
                       "this is a web page (HTML), which is made only for reading. Export the army "
                       "as .rosz, .ros or .json, or save its table as .xlsx or CSV.");
    }
    ReadRoster(ParseRosterXml(text, diagnostics), options, list);
  } else if (text[first] == '{') {
    ReadRoster(ParseJsonAsXml(text, diagnostics), options, list);
  } else if (bytes.size() > limit::kFileBytes) {
    diagnostics.Stop(0, fmt::format("this is larger than {} MB, the limit for a spreadsheet. Save "
                                    "just the sheet with the army on it.",
                                    limit::kFileBytes / limit::kMegabyte));
  } else {
    ReadCsvList(text, options, list);
  }
}

void ReadZippedList(std::string_view bytes, const ImportOptions& options, ArmyListBuilder& list) {
  Diagnostics& diagnostics = list.FileDiagnostics();
  ZipArchive archive(bytes, diagnostics);
  if (archive.Has("_rels/.rels")) {
    return ReadWorkbookList(ReadXlsx(archive, diagnostics), options, list);
  }
  if (archive.Has("mimetype"))
    return ReadWorkbookList(ReadOds(archive, diagnostics), options, list);
  if (archive.Has("Index/Document.iwa")) {
    diagnostics.Stop(0, "this is a file of Apple's Numbers or Pages. Export it to Excel or CSV.");
  }
  std::vector<std::string> rosters = archive.Names();
  if (rosters.size() > 1) {
    std::erase_if(rosters, [](const std::string& name) {
      return !LowerCase(name).ends_with(".ros") || name.starts_with("__MACOSX/");
    });
  }
  if (rosters.size() != 1) {
    diagnostics.Stop(0, fmt::format("this archive holds {} rosters. Unpack it, and name one list.",
                                    rosters.size()));
  }
  ReadTextList(archive.Unpack(rosters.front()), options, list);
}

}  // namespace

ArmyList ImportArmyList(const std::filesystem::path& file, const std::optional<Base>& base,
                        const ImportOptions& options) {
  if (IsArmyFile(file)) {
    std::vector<std::string> warnings;
    ArmyList list = ListOfArmy(ReadArmy(file, [&](const auto& text) { warnings.push_back(text); }));
    list.warnings = std::move(warnings);
    return list;
  }
  return ParseArmyList(ReadBytes(file, limit::kRosterBytes, "army list"), file.string(), base,
                       options);
}

ArmyList ParseArmyList(std::string_view bytes, std::string_view name,
                       const std::optional<Base>& base, const ImportOptions& options) {
  ArmyListBuilder list(name, base);
  if (bytes.starts_with("PK\x03\x04")) {
    ReadZippedList(bytes, options, list);
  } else if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    list.FileDiagnostics().Stop(0,
                                "this is an old .xls workbook, or one locked with a password. Save "
                                "it as .xlsx or CSV, with no password.");
  } else {
    ReadTextList(bytes, options, list);
  }
  return list.Finish();
}

void AddMarkerTab(Base& base, MarkerId marker) {
  base.markers.push_back({marker});
  MountMarker(base, Mount::kTabBehind, Game().marker_size);
}

}  // namespace umpire::record
