// Webcams on Windows, through DirectShow. A camera's device is its number in the system's list.
// clang-format off
#include "platform/windows.h"
#include <dshow.h>
// clang-format on

#include <algorithm>
#include <charconv>

#include "platform/webcam.h"

namespace umpire::platform {
namespace {

std::vector<ComPtr<IMoniker>> VideoInputs() {
  std::vector<ComPtr<IMoniker>> inputs;
  const auto system = Create<ICreateDevEnum>(CLSID_SystemDeviceEnum);
  ComPtr<IEnumMoniker> list;
  if (!system || system->CreateClassEnumerator(CLSID_VideoInputDeviceCategory, &list, 0) != S_OK)
    return inputs;
  for (ComPtr<IMoniker> input; list->Next(1, &input, nullptr) == S_OK;) inputs.push_back(input);
  return inputs;
}

std::string FriendlyName(IMoniker& input) {
  ComPtr<IPropertyBag> properties;
  VARIANT name{};
  if (FAILED(input.BindToStorage(nullptr, nullptr, IID_PPV_ARGS(&properties))) ||
      FAILED(properties->Read(L"FriendlyName", &name, nullptr)))
    return "Camera";
  std::string text = Narrow(name.bstrVal);
  VariantClear(&name);
  return text;
}

// Unlike its number, this stays the same while other cameras come and go.
std::string UniqueName(IMoniker& input) {
  ComPtr<IBindCtx> context;
  LPOLESTR name = nullptr;
  if (FAILED(CreateBindCtx(0, &context)) ||
      FAILED(input.GetDisplayName(context.Get(), nullptr, &name)))
    return {};
  std::string text = Narrow(name);
  CoTaskMemFree(name);
  std::ranges::replace(text, ':', '_');  // As FFmpeg spells it.
  return text;
}

ComPtr<IBaseFilter> FilterOf(IMoniker& input) {
  ComPtr<IBaseFilter> filter;
  input.BindToObject(nullptr, nullptr, IID_PPV_ARGS(&filter));
  return filter;
}

void AddModes(IAMStreamConfig& stream, std::vector<CameraMode>& modes) {
  constexpr double kTicksASecond = 1e7;
  int count = 0, size = 0;
  VIDEO_STREAM_CONFIG_CAPS abilities{};
  if (FAILED(stream.GetNumberOfCapabilities(&count, &size)) || size != sizeof abilities) return;
  for (int i = 0; i < count; ++i) {
    AM_MEDIA_TYPE* type = nullptr;
    if (stream.GetStreamCaps(i, &type, reinterpret_cast<BYTE*>(&abilities)) != S_OK) continue;
    const bool mjpeg = type->subtype == MEDIASUBTYPE_MJPG;
    if (type->formattype == FORMAT_VideoInfo && (mjpeg || type->bTemporalCompression == FALSE)) {
      const BITMAPINFOHEADER& picture =
          reinterpret_cast<VIDEOINFOHEADER*>(type->pbFormat)->bmiHeader;
      modes.push_back(
          {.width = picture.biWidth, .height = std::abs(picture.biHeight), .mjpeg = mjpeg});
      if (abilities.MinFrameInterval > 0)
        modes.back().frames_per_second =
            kTicksASecond / static_cast<double>(abilities.MinFrameInterval);
    }
    CoTaskMemFree(type->pbFormat);
    CoTaskMemFree(type);
  }
}

bool CanBeAutomatic(IAMCameraControl* controls, CameraControlProperty property) {
  long least = 0, most = 0, step = 0, usual = 0, flags = 0;
  return controls != nullptr &&
         SUCCEEDED(controls->GetRange(property, &least, &most, &step, &usual, &flags)) &&
         (flags & CameraControl_Flags_Auto) != 0;
}

CameraInfo Describe(IMoniker& input, std::size_t number) {
  CameraInfo camera{.device = std::to_string(number), .name = FriendlyName(input)};
  const ComPtr<IBaseFilter> filter = FilterOf(input);
  ComPtr<IEnumPins> pins;
  if (!filter || FAILED(filter->EnumPins(&pins))) return camera;
  // The first pin with modes is the video's. A later one may be for still pictures.
  for (ComPtr<IPin> pin; camera.modes.empty() && pins->Next(1, &pin, nullptr) == S_OK;) {
    if (ComPtr<IAMStreamConfig> stream; SUCCEEDED(pin.As(&stream)))
      AddModes(*stream.Get(), camera.modes);
  }
  ComPtr<IAMCameraControl> controls;
  filter.As(&controls);
  camera.can_lock_focus = CanBeAutomatic(controls.Get(), CameraControl_Focus);
  camera.can_lock_exposure = CanBeAutomatic(controls.Get(), CameraControl_Exposure);
  return camera;
}

// Returns whether the mode was changed. The camera is found afresh, since any thread may ask.
bool SetMode(const std::string& unique_name, CameraControlProperty property,
             CameraControlFlags mode) {
  const WithCom com;
  for (const ComPtr<IMoniker>& input : VideoInputs()) {
    if (UniqueName(*input.Get()) != unique_name) continue;
    const ComPtr<IBaseFilter> filter = FilterOf(*input.Get());
    ComPtr<IAMCameraControl> controls;
    long value = 0, flags = 0;
    return filter && SUCCEEDED(filter.As(&controls)) &&
           SUCCEEDED(controls->Get(property, &value, &flags)) && (flags & mode) == 0 &&
           SUCCEEDED(controls->Set(property, value, mode));
  }
  return false;
}

}  // namespace

std::vector<CameraInfo> ListCameras() {
  const WithCom com;
  const std::vector<ComPtr<IMoniker>> inputs = VideoInputs();
  std::vector<CameraInfo> cameras;
  cameras.reserve(inputs.size());
  for (const ComPtr<IMoniker>& input : inputs)
    cameras.push_back(Describe(*input.Get(), cameras.size()));
  return cameras;
}

Webcam OpenWebcam(const std::string& device) {
  const WithCom com;
  const std::vector<ComPtr<IMoniker>> inputs = VideoInputs();
  std::size_t number = inputs.size();
  std::from_chars(device.data(), device.data() + device.size(), number);
  if (number >= inputs.size()) return {.error = make_error_code(std::errc::no_such_device)};
  const std::string name = UniqueName(*inputs[number].Get());
  const auto take_control = [name](CameraControl control) -> std::unique_ptr<ManualControl> {
    const auto property =
        control == CameraControl::kFocus ? CameraControl_Focus : CameraControl_Exposure;
    if (!SetMode(name, property, CameraControl_Flags_Manual)) return nullptr;
    return std::make_unique<ManualControl>(
        [=] { SetMode(name, property, CameraControl_Flags_Auto); });
  };
  // FFmpeg's own buffer would not hold one uncompressed frame.
  return {.info = Describe(*inputs[number].Get(), number),
          .take_control = take_control,
          .input_format = "dshow",
          .url = "video=" + name,
          .options = {{"rtbufsize", "100M"}}};
}

}  // namespace umpire::platform
