#include "app/match_videos.h"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "app/subcommand.h"
#include "record/disk.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

// Of the start alone, so that a whole copy is known for the one that was cut off.
std::string FingerprintOf(const std::filesystem::path& video) {
  const std::string start = record::ReadStart(video, 1 << 17, "video");
  const std::unique_ptr<gchar, void (*)(gpointer)> digest(
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, reinterpret_cast<const guchar*>(start.data()),
                                  start.size()),
      g_free);
  return digest.get();
}

// The videos that a match has already, and which of them have been given again.
class KnownVideos {
 public:
  explicit KnownVideos(const record::Match& match)
      : match_(match), videos_(match.Videos()), read_until_(match.ReadUntil()) {}

  // Returns whether `part` is one of them.
  bool Recognise(const vision::RecordingPart& part, bool is_last_given) {
    const std::string fingerprint = FingerprintOf(part.file);
    for (std::size_t i = 0; i < videos_.size(); ++i) {
      if (given_.contains(i) || !IsSame(i, part, fingerprint, is_last_given)) continue;
      given_[i] = {part.file, videos_[i].start, part.duration};
      return true;
    }
    return false;
  }

  // Those that were given, and any others that have not been read to their ends.
  [[nodiscard]] std::vector<vision::RecordingPart> PartsToRead() const {
    std::vector<vision::RecordingPart> parts;
    for (std::size_t i = 0; i < videos_.size(); ++i) {
      const record::VideoFile& video = videos_[i];
      const bool is_last = i + 1 == videos_.size();
      if (given_.contains(i)) {
        parts.push_back(given_.at(i));
      } else if (!is_last && EndOf(i) <= read_until_) {
        continue;
      } else if (exists(video.file)) {
        parts.push_back({video.file, video.start, vision::Recording({video.file}).Duration()});
      } else if (!is_last || video.start >= read_until_) {
        throw InputError(fmt::format(
            "{}: its video {} has not been judged to its end, and is no longer there. Name it, "
            "wherever it now is, before any new ones.",
            match_.File().string(), video.file.string()));
      }
    }
    return parts;
  }

 private:
  [[nodiscard]] Seconds EndOf(std::size_t index) const {
    return index + 1 < videos_.size() ? videos_[index + 1].start : read_until_;
  }

  [[nodiscard]] bool IsSame(std::size_t index, const vision::RecordingPart& part,
                            const std::string& fingerprint, bool is_last_given) const {
    const record::VideoFile& video = videos_[index];
    std::error_code missing;
    if (video.fingerprint == fingerprint || equivalent(video.file, part.file, missing)) return true;
    if (!video.fingerprint.empty()) return false;
    // A match from `play`, or from an older version, has only names and times to go by.
    if (video.file.filename() == part.file.filename()) return true;
    if (is_last_given || exists(video.file) ||
        Abs(EndOf(index) - video.start - part.duration) > 0.01_s) {
      return false;
    }
    Warn(fmt::format("{} is taken to be {} under a new name, since it is exactly as long.",
                     part.file.string(), video.file.filename().string()));
    return true;
  }

  const record::Match& match_;
  std::vector<record::VideoFile> videos_;
  Seconds read_until_;
  std::map<std::size_t, vision::RecordingPart> given_;
};

}  // namespace

vision::Recording OpenVideos(const std::vector<std::filesystem::path>& files) {
  vision::Recording recording(files);
  std::map<std::pair<std::uintmax_t, std::string>, std::filesystem::path> seen;
  for (const std::filesystem::path& file : files) {
    const auto [twin, is_new] = seen.emplace(std::pair(file_size(file), FingerprintOf(file)), file);
    if (is_new) continue;
    throw InputError(fmt::format(
        "{}: this video is {}, so its play would be judged twice. Name each video once.",
        file.string(),
        twin->second == file ? "named twice" : "the same as " + twin->second.string()));
  }
  return recording;
}

vision::Recording ContinueVideos(const record::Match& match, const vision::Recording& given) {
  KnownVideos known(match);
  std::vector<vision::RecordingPart> added;
  for (const vision::RecordingPart& part : given.Parts()) {
    if (!known.Recognise(part, &part == &given.Parts().back())) {
      added.push_back(part);
    } else if (!added.empty()) {
      throw InputError(fmt::format(
          "{}: this video is new to {}, which has {} already. New videos can only follow the old: "
          "name it after them, or begin a new match from the game file.",
          added.front().file.string(), match.File().string(), part.file.string()));
    }
  }
  std::vector<vision::RecordingPart> parts = known.PartsToRead();
  Seconds end = match.ReadUntil();
  if (!parts.empty()) end = std::max(end, parts.back().start + parts.back().duration);
  parts.reserve(parts.size() + added.size());
  for (const vision::RecordingPart& part : added) {
    parts.push_back({part.file, std::exchange(end, end + part.duration)});
  }
  return vision::Recording::OfParts(parts);
}

void KeepVideos(record::Match& match, const vision::Recording& recording) {
  for (const vision::RecordingPart& part : recording.Parts()) {
    match.AddVideo({part.file, part.start, FingerprintOf(part.file)});
  }
}

}  // namespace umpire::app
