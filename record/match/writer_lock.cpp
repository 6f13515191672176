#include "record/match/writer_lock.h"

#include "record/match.h"

namespace umpire::record {

// SQLite's own locks last for one transaction. It keeps them at 1 GB, in a page that holds no data.
WriterLock::WriterLock(const std::filesystem::path& file)
    : file_(file, platform::HeldFile::Which::kExisting) {
  constexpr std::uint32_t kByteAfterSqlites = 0x4000'0200;
  // Any other failure is a disk that has no locks, which SQLite reports in its turn.
  if (!file_.TryLock(kByteAfterSqlites)) throw MatchInUse(file);
}

}  // namespace umpire::record
