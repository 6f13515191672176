#include <fmt/core.h>
#include <zip.h>

#include <array>
#include <memory>

#include "record/limits.h"
#include "record/lists/army_list_builder.h"
#include "record/words.h"

namespace umpire::record {
namespace {

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

constexpr const char* kCannotUnpack =
    "this packed roster is damaged, cut short or locked with a password. Save it again.";

Archive OpenArchive(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* archive = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
  if (archive == nullptr) zip_source_free(source);
  return {archive, zip_discard};
}

zip_int64_t FindRosterEntry(zip_t* archive, Diagnostics& diagnostics) {
  std::vector<zip_int64_t> rosters;
  const zip_int64_t entries = zip_get_num_entries(archive, 0);
  for (zip_int64_t entry = 0; entry < entries; ++entry) {
    const char* stored = zip_get_name(archive, entry, 0);
    const std::string name = LowerCase(stored != nullptr ? stored : "");
    if (name == "[content_types].xml" || name == "mimetype") {
      diagnostics.Stop(0,
                       "this is a spreadsheet program's own kind of file. Save the sheet as CSV.");
    }
    if (entries == 1 || (name.ends_with(".ros") && !name.starts_with("__macosx/"))) {
      rosters.push_back(entry);
    }
  }
  if (rosters.size() != 1) {
    diagnostics.Stop(
        0, fmt::format("this archive holds {} rosters. Unpack it, and name one .ros file.",
                       rosters.size()));
  }
  return rosters.front();
}

}  // namespace

std::string UnpackRoster(std::string_view zip, Diagnostics& diagnostics) {
  if (zip.size() > limit::kFileBytes) {
    diagnostics.Stop(
        0, fmt::format("this is larger than {} MB, the limit for a packed roster. Check that "
                       "it is the right file.",
                       limit::kFileBytes / limit::kMegabyte));
  }
  const Archive archive = OpenArchive(zip);
  if (!archive) diagnostics.Stop(0, kCannotUnpack);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive.get(), FindRosterEntry(archive.get(), diagnostics), 0), zip_fclose);
  if (!file) diagnostics.Stop(0, kCannotUnpack);
  // The size that the archive declares may be a lie, so the bytes are counted as they come.
  std::string roster;
  std::array<char, 16 * limit::kKilobyte> block{};
  while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
    if (count < 0) diagnostics.Stop(0, kCannotUnpack);
    if (roster.size() + count > limit::kRosterBytes) {
      diagnostics.Stop(
          0, fmt::format("this unpacks to more than {} MB, the limit for a roster. Check that "
                         "it is the right file.",
                         limit::kRosterBytes / limit::kMegabyte));
    }
    roster.append(block.data(), count);
  }
  return roster;
}

}  // namespace umpire::record
