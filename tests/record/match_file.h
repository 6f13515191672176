// A match file to test with.
#pragma once

#include <sqlite3.h>

#include "record/match.h"
#include "tests/record/fixtures.h"
#include "tests/record/played.h"

namespace umpire::record {

inline StepToKeep PassWithPicture(StepNumber number, std::size_t bytes) {
  return {number, {action::Pass{}}, "{}", std::string(bytes, static_cast<char>(number))};
}

class MatchFile : public testing::Test {
 protected:
  [[nodiscard]] Match Create() const {
    return Match::Create(file, {GameWithEveryKey(), "as typed", std::string("lens\0", 5), ~0ULL});
  }
  [[nodiscard]] std::string OpenRefusal() const {
    return Refusal([&] { static_cast<void>(Match::OpenReadOnly(file).LoadHistory()); });
  }
  [[nodiscard]] std::ptrdiff_t FilesInFolder() const {
    return std::distance(std::filesystem::directory_iterator(scratch.Folder()), {});
  }
  void Tamper(const char* sql) const {
    sqlite3* database = nullptr;
    sqlite3_open(file.string().c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
  }

  test::Scratch scratch;
  std::filesystem::path file =
      scratch / (std::filesystem::path::preferred_separator == '/' ? "it's a ?%.match"
                                                                   : "it's a #% 戦🎲.match");
};

}  // namespace umpire::record
