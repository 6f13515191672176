#include "record/match/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include "record/limits.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire::record {
namespace {

int Bind(sqlite3_stmt* statement, int place, const SqlValue& value) {
  // A null pointer would bind NULL.
  const auto start = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  return std::visit(
      Overloaded{[&](std::int64_t number) { return sqlite3_bind_int64(statement, place, number); },
                 [&](double number) { return sqlite3_bind_double(statement, place, number); },
                 [&](std::string_view text) {
                   return sqlite3_bind_text64(statement, place, start(text), text.size(), nullptr,
                                              SQLITE_UTF8);
                 },
                 [&](Blob blob) {
                   return sqlite3_bind_blob64(statement, place, start(blob.bytes),
                                              blob.bytes.size(), nullptr);
                 }},
      value);
}

}  // namespace

std::int64_t Row::Integer(int column) const { return sqlite3_column_int64(statement_, column); }
double Row::Real(int column) const { return sqlite3_column_double(statement_, column); }

std::string Row::Bytes(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return bytes != nullptr ? std::string(bytes, sqlite3_column_bytes(statement_, column)) : "";
}

Database::Database(std::filesystem::path file, Access access)
    : file_(std::move(file)), access_(access), handle_(nullptr, sqlite3_close) {
  constexpr int kPatienceMilliseconds = 20'000;
  // A reader too opens for writing if it may, so that it can roll back what a crash left half done.
  // The path is made absolute so that it cannot be taken for a URI.
  sqlite3* handle = nullptr;
  const int opened = sqlite3_open_v2(
      access == Access::kInMemory ? ":memory:" : std::filesystem::absolute(file_).string().c_str(),
      &handle, SQLITE_OPEN_READWRITE, nullptr);
  handle_.reset(handle);
  Check(opened);
  sqlite3_busy_timeout(handle, kPatienceMilliseconds);
  // A match may come from anyone, and a view or a trigger in it could run for ever.
  for (const int feature : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                            SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
    sqlite3_db_config(handle, feature, 0, nullptr);
  }
  sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, limit::kPictureBytes);
  // The rollback journal, unlike a write-ahead log, leaves one file at rest. EXTRA also syncs the
  // folder once the journal is deleted, without which a power cut could undo a commit.
  RunScript(access == Access::kRead ? "PRAGMA query_only = ON"
                                    : "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON");
}

bool Database::IsWriteProtected() const { return sqlite3_db_readonly(handle_.get(), "main") == 1; }

std::string Database::Serialised() const {
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
      sqlite3_serialize(handle_.get(), "main", &size, 0), sqlite3_free);
  if (!bytes) throw std::bad_alloc();
  return {bytes.get(), bytes.get() + size};
}

void Database::Run(const char* sql, SqlValues values,
                   const std::function<void(const Row&)>& take) const {
  sqlite3_stmt* statement = nullptr;
  const int prepared = sqlite3_prepare_v2(handle_.get(), sql, -1, &statement, nullptr);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
  Check(prepared);
  int place = 0;
  for (const SqlValue& value : values) Check(Bind(statement, ++place, value));
  int result = SQLITE_OK;
  while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
    if (take) take(Row(statement));
  }
  Check(result);
}

void Database::RunScript(const std::string& sql) const {
  Check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::Integer(const char* sql, SqlValues values) const {
  std::int64_t number = 0;
  Run(sql, values, [&](const Row& row) { number = row.Integer(0); });
  return number;
}

std::string Database::Bytes(const char* sql, SqlValues values) const {
  std::string bytes;
  Run(sql, values, [&](const Row& row) { bytes = row.Bytes(0); });
  return bytes;
}

void Database::Transact(const std::function<void()>& work) const {
  Run(access_ == Access::kRead ? "BEGIN" : "BEGIN IMMEDIATE");
  try {
    work();
    Run("COMMIT");
  } catch (...) {
    // This fails harmlessly if SQLite has already rolled back by itself.
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Database::FailAsDamaged(std::string_view how) const {
  throw DamagedMatch(
      fmt::format("{}: this match is damaged ({}). Use another copy of it.", file_.string(), how));
}

void Database::Check(int result) const {
  if (result == SQLITE_OK || result == SQLITE_DONE) return;
  const std::string name = file_.string();
  const std::string cause = sqlite3_errmsg(handle_.get());
  switch (result) {
    case SQLITE_NOTADB:
      throw NotAMatch(file_);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:  // Our SQL is sound, so a table or a column is not as it should be.
      FailAsDamaged(cause);
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
    case SQLITE_READONLY:
      throw InputError(fmt::format(
          "{}: cannot use this match ({}). Check that you may read and write it and its folder.",
          name, cause));
    case SQLITE_BUSY:
      throw std::runtime_error(name + ": another program is holding this match. Close it there.");
    case SQLITE_FULL:
    case SQLITE_IOERR:
      throw std::runtime_error(
          fmt::format("{}: the disk is full or failing ({}). All that was kept before is safe. "
                      "Make room on it.",
                      name, cause));
    default:
      throw std::runtime_error(fmt::format("{}: {}.", name, cause));
  }
}

NotAMatch::NotAMatch(const std::filesystem::path& file)
    : InputError(file.string() +
                 ": this is not a match. Name a file that `umpire play`, `analyse` or `judge` kept "
                 "with -o.") {}

}  // namespace umpire::record
