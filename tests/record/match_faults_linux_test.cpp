// Full disks, links and killed writers.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>

#include "record/disk.h"
#include "tests/record/match_file.h"
#include "tests/support/full_disk.h"

namespace umpire::record {
namespace {

namespace fs = std::filesystem;
using test::FullDisk;

TEST_F(MatchFile, AppearsWithAllItsFirstStepsOrNotAtAll) {
  const NewMatch judged{.game = GameWithEveryKey(),
                        .steps = {PassWithPicture(1, 10), PassWithPicture(2, 500'000)}};
  {
    const FullDisk full(200'000);  // Room for the match, but not for its steps.
    EXPECT_THROW(static_cast<void>(Match::Create(file, judged)), std::runtime_error);
    EXPECT_EQ(FilesInFolder(), 0);
  }
  EXPECT_EQ(Match::Create(file, judged).LastStep(), 2U);
}

TEST_F(MatchFile, SurvivesAFullDiskAndGoesOnWhenThereIsRoom) {
  Match match = Create();
  match.Append({PassWithPicture(1, 1000)}, 1_s);
  const std::vector<StepToKeep> more{PassWithPicture(2, 10), PassWithPicture(3, 500'000)};
  {
    const FullDisk full(fs::file_size(file) + 10'000);
    EXPECT_THROW(match.Append(more, 2_s), std::runtime_error);
    const Match reader = Match::OpenReadOnly(file);
    EXPECT_EQ(reader.LastStep(), 1U);
    EXPECT_EQ(reader.ReadUntil(), 1_s);
  }
  match.Append(more);
  EXPECT_EQ(Match::OpenReadOnly(file).Picture(3), more[1].picture);
}

TEST_F(MatchFile, IsNotHalfMadeOnAFullDisk) {
  const FullDisk full(5000);
  EXPECT_THROW(static_cast<void>(Create()), std::runtime_error);
  EXPECT_EQ(FilesInFolder(), 0);
}

TEST(SafeWrite, LeavesTheOldFileWhenTheDiskIsFull) {
  const test::Scratch scratch;
  const fs::path file = scratch.Write("file", "old");
  const FullDisk full(100);
  EXPECT_THROW(WriteSafely(file, std::string(1000, 'n')), std::runtime_error);
  EXPECT_EQ(test::ReadWhole(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.Folder()), {}), 1);
}

TEST(SafeWrite, KeepsALinkAndPermissionsAndNamesAMissingFolder) {
  const test::Scratch scratch;
  const fs::path file = scratch.Write("file", "old");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(file, scratch / "link");
  WriteSafely(scratch / "link", "new");
  EXPECT_EQ(test::ReadWhole(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_TRUE(
      Says(Refusal([&] { WriteSafely(scratch / "none/file", ""); }), "a folder that exists"));
}

// Writes a byte to `told` after each step that it has kept.
[[noreturn]] void KeepStepsUntilKilled(const fs::path& file, int told) {
  Match match = Match::Open(file);
  do {
    match.Append({PassWithPicture(match.LastStep() + 1, 300'000)});
  } while (write(told, "k", 1) == 1);
  _exit(1);
}

TEST_F(MatchFile, CanBeReadWhileWrittenAndKeepsAllThatWasToldWhenTheWriterIsKilled) {
  static_cast<void>(Create());
  std::mt19937 random(5);
  for (int attempt = 0; attempt < 8; ++attempt) {
    StepNumber told = Match::OpenReadOnly(file).LastStep();
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t writer = fork();
    if (writer == 0) {
      close(ends[0]);
      KeepStepsUntilKilled(file, ends[1]);
    }
    close(ends[1]);
    char byte = 0;
    ASSERT_EQ(read(ends[0], &byte, 1), 1);
    EXPECT_GE(Match::OpenReadOnly(file).LastStep(), ++told);
    EXPECT_THROW(static_cast<void>(Match::Open(file)), MatchInUse);
    usleep(static_cast<useconds_t>(
        random() % 5000));  // To vary the moment of death, not to wait for anything.
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    while (read(ends[0], &byte, 1) == 1) ++told;
    close(ends[0]);

    const Match match = Match::OpenReadOnly(file);
    EXPECT_GE(match.LoadHistory().LastStep(), told);
    EXPECT_TRUE(match.Picture(match.LastStep()) ==
                PassWithPicture(match.LastStep(), 300'000).picture);
  }
}

}  // namespace
}  // namespace umpire::record
