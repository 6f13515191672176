// The computer's sound output, through SDL.
#pragma once

#include <array>
#include <string_view>

#include "overlay/voice/cues.h"

namespace umpire::overlay {

// It plays a cue and a sentence at once. One thread at a time.
class Speaker {
 public:
  enum class Channel { kCue, kSpeech };

  Speaker();
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  [[nodiscard]] bool Works() const { return device_ != 0; }
  // In place of whatever that channel is playing. `gain` is from 0 to 1.
  void Play(Channel channel, Samples samples, double gain);
  [[nodiscard]] bool IsPlaying(Channel channel) const;

 private:
  struct Playing {
    Samples samples;
    std::size_t next = 0;
  };
  static void Mix(void* speaker, std::uint8_t* bytes, int count);

  std::uint32_t device_ = 0;
  bool has_sdl_ = false;
  std::array<Playing, 2> channels_;
};

// Empty if the bytes are no WAV file.
[[nodiscard]] Samples DecodeWav(std::string_view bytes);

}  // namespace umpire::overlay
