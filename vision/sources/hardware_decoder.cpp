#include "vision/sources/hardware_decoder.h"

extern "C" {
#include <libavutil/hwcontext.h>
}

#include <cstdlib>
#include <map>
#include <mutex>
#include <string_view>

namespace umpire::vision {
namespace {

// Each is opened once, and kept until the program ends. Null if there is none.
AVBufferRef* SharedDevice(AVHWDeviceType type) {
  static std::mutex mutex;
  static std::map<AVHWDeviceType, AVBufferRef*> devices;
  const std::scoped_lock lock(mutex);
  const auto [device, is_new] = devices.try_emplace(type);
  if (!is_new) return device->second;
  AVDictionary* options = nullptr;
  av_dict_set(&options, "connection_type", "drm", 0);  // VA-API then needs no display.
  av_hwdevice_ctx_create(&device->second, type, nullptr, options, 0);
  av_dict_free(&options);
  return device->second;
}

}  // namespace

bool UseHardware(AVCodecContext& codec) {
  const char* chosen = std::getenv("UMPIRE_DECODER");
  if (chosen != nullptr && std::string_view(chosen) == "software") return false;
  for (int i = 0; const AVCodecHWConfig* config = avcodec_get_hw_config(codec.codec, i); ++i) {
    const AVHWDeviceType type = config->device_type;
    const bool is_the_systems_own = type == AV_HWDEVICE_TYPE_VAAPI ||
                                    type == AV_HWDEVICE_TYPE_D3D11VA ||
                                    type == AV_HWDEVICE_TYPE_VIDEOTOOLBOX;
    if (!is_the_systems_own || !SharedDevice(type)) continue;
    codec.hw_device_ctx = av_buffer_ref(SharedDevice(type));
    return codec.hw_device_ctx != nullptr;
  }
  return false;
}

ffmpeg::Picture InMemory(ffmpeg::Picture picture) {
  if (!picture->hw_frames_ctx) return picture;
  ffmpeg::Picture fetched = ffmpeg::NewPicture();
  if (av_hwframe_transfer_data(fetched.get(), picture.get(), 0) < 0 ||
      av_frame_copy_props(fetched.get(), picture.get()) < 0)
    return nullptr;
  return fetched;
}

}  // namespace umpire::vision
