// As much of SQLite as the match needs. Values are always bound, never put into the SQL.
//
// A file that is damaged or cannot be opened throws InputError. Any other failure, such as a full
// disk, throws std::runtime_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "rules/vocabulary/input_error.h"

struct sqlite3;
struct sqlite3_stmt;

namespace umpire::record {

class NotAMatch : public InputError {
 public:
  explicit NotAMatch(const std::filesystem::path& file);
};

class DamagedMatch : public InputError {
 public:
  using InputError::InputError;
};

struct Blob {
  std::string_view bytes;
};

using SqlValue = std::variant<std::int64_t, double, std::string_view, Blob>;
using SqlValues = std::initializer_list<SqlValue>;

class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
  [[nodiscard]] std::int64_t Integer(int column) const;
  [[nodiscard]] double Real(int column) const;
  [[nodiscard]] std::string Bytes(int column) const;  // Of text or a blob.

 private:
  sqlite3_stmt* statement_;
};

class Database {
 public:
  enum class Access { kRead, kWrite, kInMemory };

  // kInMemory makes an empty database in memory, and `file` only names it in messages.
  Database(std::filesystem::path file, Access access);

  [[nodiscard]] const std::filesystem::path& File() const { return file_; }
  [[nodiscard]] bool IsWriteProtected() const;
  [[nodiscard]] std::string Serialised() const;

  // Runs one statement, and gives each row of its result to `take`.
  void Run(const char* sql, SqlValues values = {},
           const std::function<void(const Row&)>& take = {}) const;
  void RunScript(const std::string& sql) const;
  // The first column of the last row; 0 or empty if there is none.
  [[nodiscard]] std::int64_t Integer(const char* sql, SqlValues values = {}) const;
  [[nodiscard]] std::string Bytes(const char* sql, SqlValues values = {}) const;

  // All of `work` happens, or none. Within it, reads see one state of the file.
  void Transact(const std::function<void()>& work) const;

  [[noreturn]] void FailAsDamaged(std::string_view how) const;

 private:
  void Check(int result) const;

  std::filesystem::path file_;
  Access access_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace umpire::record
