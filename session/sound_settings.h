// How loud Umpire is, and how much it says.
#pragma once

#include <array>
#include <filesystem>

namespace umpire::session {

enum class Talk { kSilent, kSounds, kFouls, kAll };
inline constexpr std::array kTalkWords{"silent", "sounds", "fouls", "all"};

struct SoundSettings {
  int volume = 80;  // From 0 to 100.
  Talk talk = Talk::kAll;
  bool operator==(const SoundSettings&) const = default;
};

// They are only a convenience, so neither fails: what cannot be read is as usual, and what cannot
// be written lasts for this sitting.
[[nodiscard]] SoundSettings ReadSoundSettings(const std::filesystem::path& file);
void WriteSoundSettings(const std::filesystem::path& file, const SoundSettings& settings);

}  // namespace umpire::session
