#include "record/match/writer_lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "record/match.h"

namespace umpire::record {

// An open file description lock, on the byte after the 512 that SQLite locks at 1 GB. SQLite's own
// locks last for one transaction, and flock() would collide with them on a network drive.
WriterLock::WriterLock(const std::filesystem::path& file)
    : descriptor_(::open(file.c_str(), O_RDWR | O_CLOEXEC)) {
  struct flock byte{};
  byte.l_type = F_WRLCK;
  byte.l_whence = SEEK_SET;
  byte.l_start = 0x4000'0200;
  byte.l_len = 1;
  // Any other failure is a disk that has no locks, which SQLite reports in its turn.
  if (::fcntl(descriptor_, F_OFD_SETLK, &byte) != 0 && (errno == EAGAIN || errno == EACCES)) {
    ::close(descriptor_);
    throw MatchInUse(file);
  }
}

WriterLock::~WriterLock() { ::close(descriptor_); }

}  // namespace umpire::record
