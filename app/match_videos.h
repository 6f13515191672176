// Which files a match is read from, and where each lies on its clock.
#pragma once

#include <filesystem>
#include <vector>

#include "record/match.h"
#include "vision/sources/recording.h"

namespace umpire::app {

// The files as one recording. Throws InputError as Recording does, and for a video that is named
// twice, even as a copy.
[[nodiscard]] vision::Recording OpenVideos(const std::vector<std::filesystem::path>& files);

// For a match that goes on. A video that it has already is known by its contents, whatever its
// name, and need not be given again. The others follow the last of those. Throws InputError if one
// that is still to be judged cannot be found, or a new one is given before an old.
[[nodiscard]] vision::Recording ContinueVideos(const record::Match& match,
                                               const vision::Recording& given);

void KeepVideos(record::Match& match, const vision::Recording& recording);

}  // namespace umpire::app
