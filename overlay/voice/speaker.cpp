#include "overlay/voice/speaker.h"

#include <SDL.h>

#include <algorithm>
#include <memory>
#include <span>

namespace umpire::overlay {

Speaker::Speaker() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint("SDL_AUDIO_DEVICE_APP_NAME", "Umpire");
  has_sdl_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  if (!has_sdl_ || SDL_GetNumAudioDevices(0) == 0) return;
  const SDL_AudioSpec wanted{.freq = kSamplesASecond,
                             .format = AUDIO_S16SYS,
                             .channels = 1,
                             .samples = 1024,
                             .callback = Mix,
                             .userdata = this};
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (Works()) SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  if (Works()) SDL_CloseAudioDevice(device_);
  if (has_sdl_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::Play(Channel channel, Samples samples, double gain) {
  if (!Works()) return;
  for (std::int16_t& sample : samples) sample = static_cast<std::int16_t>(sample * gain);
  SDL_LockAudioDevice(device_);
  channels_.at(static_cast<std::size_t>(channel)) = {std::move(samples)};
  SDL_UnlockAudioDevice(device_);
}

bool Speaker::IsPlaying(Channel channel) const {
  if (!Works()) return false;
  SDL_LockAudioDevice(device_);
  const Playing& playing = channels_.at(static_cast<std::size_t>(channel));
  const bool has_more = playing.next < playing.samples.size();
  SDL_UnlockAudioDevice(device_);
  return has_more;
}

void Speaker::Mix(void* speaker, std::uint8_t* bytes, int count) {
  for (std::int16_t& out : std::span(reinterpret_cast<std::int16_t*>(bytes), count / 2)) {
    int sum = 0;
    for (Playing& playing : static_cast<Speaker*>(speaker)->channels_) {
      if (playing.next < playing.samples.size()) sum += playing.samples[playing.next++];
    }
    out = static_cast<std::int16_t>(std::clamp(sum, INT16_MIN, INT16_MAX));
  }
}

Samples DecodeWav(std::string_view bytes) {
  SDL_AudioSpec spec{};
  Uint8* data = nullptr;
  Uint32 size = 0;
  if (bytes.empty() ||
      SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1, &spec,
                     &data, &size) == nullptr) {
    return {};
  }
  const std::unique_ptr<Uint8, decltype(&SDL_FreeWAV)> owned(data, SDL_FreeWAV);
  const std::unique_ptr<SDL_AudioStream, decltype(&SDL_FreeAudioStream)> converter(
      SDL_NewAudioStream(spec.format, spec.channels, spec.freq, AUDIO_S16SYS, 1, kSamplesASecond),
      SDL_FreeAudioStream);
  if (!converter || SDL_AudioStreamPut(converter.get(), data, static_cast<int>(size)) != 0)
    return {};
  SDL_AudioStreamFlush(converter.get());
  const int converted = SDL_AudioStreamAvailable(converter.get());
  Samples samples(converted / 2);
  SDL_AudioStreamGet(converter.get(), samples.data(), converted);
  return samples;
}

}  // namespace umpire::overlay
