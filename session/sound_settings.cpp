#include "session/sound_settings.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "record/disk.h"
#include "record/limits.h"

namespace umpire::session {

SoundSettings ReadSoundSettings(const std::filesystem::path& file) {
  try {
    const auto json =
        nlohmann::json::parse(record::ReadBytes(file, record::limit::kKilobyte, "settings file"));
    const auto talk = std::ranges::find(kTalkWords, json.at("talk").get<std::string>());
    if (talk == kTalkWords.end()) return {};
    return {std::clamp(json.at("volume").get<int>(), 0, 100),
            static_cast<Talk>(talk - kTalkWords.begin())};
  } catch (const std::exception&) {
    return {};
  }
}

void WriteSoundSettings(const std::filesystem::path& file, const SoundSettings& settings) {
  const nlohmann::json json{{"volume", settings.volume},
                            {"talk", kTalkWords.at(static_cast<std::size_t>(settings.talk))}};
  try {
    create_directories(file.parent_path());
    record::WriteSafely(file, json.dump() + "\n");
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace umpire::session
