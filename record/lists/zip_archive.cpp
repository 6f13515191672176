#include "record/lists/zip_archive.h"

#include <fmt/core.h>
#include <zip.h>

#include <array>

#include "record/limits.h"

namespace umpire::record {

ZipArchive::ZipArchive(std::string_view bytes, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), archive_(nullptr, zip_discard) {
  if (bytes.size() > limit::kFileBytes) {
    diagnostics.Stop(0, fmt::format("this is larger than {} MB, the limit for a workbook or a "
                                    "packed roster. Save just the army, with no pictures.",
                                    limit::kFileBytes / limit::kMegabyte));
  }
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source != nullptr) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (archive_) return;
  zip_source_free(source);
  StopAsDamaged();
}

std::vector<std::string> ZipArchive::Names() const {
  std::vector<std::string> names;
  for (zip_int64_t entry = 0; entry < zip_get_num_entries(archive_.get(), 0); ++entry) {
    if (const char* name = zip_get_name(archive_.get(), entry, 0)) names.emplace_back(name);
  }
  return names;
}

bool ZipArchive::Has(const std::string& name) const {
  return zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::string ZipArchive::Unpack(const std::string& name) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen(archive_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
  if (!file) StopAsDamaged();
  // The size that the archive declares may be a lie, so the bytes are counted as they come.
  std::string bytes;
  std::array<char, 16 * limit::kKilobyte> block{};
  while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
    if (count < 0) StopAsDamaged();
    unpacked_ += count;
    if (unpacked_ > limit::kRosterBytes) {
      diagnostics_.Stop(0, fmt::format("this unpacks to more than {} MB, the limit for an army "
                                       "list. Check that it is the right file.",
                                       limit::kRosterBytes / limit::kMegabyte));
    }
    bytes.append(block.data(), count);
  }
  return bytes;
}

void ZipArchive::StopAsDamaged() const {
  diagnostics_.Stop(0, "this file is damaged, cut short or locked with a password. Save it again.");
}

}  // namespace umpire::record
