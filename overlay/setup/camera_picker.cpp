#include "overlay/setup/camera_picker.h"

#include <algorithm>

#include "overlay/frame/keys.h"
#include "overlay/setup/form.h"
#include "record/words.h"

namespace umpire::overlay::setup {
namespace {

bool NamesAStream(const std::string& camera) { return camera.find("://") != std::string::npos; }

}  // namespace

bool NamesAFile(const std::string& camera) {
  return !NamesAStream(camera) && !camera.starts_with("/dev/") &&
         std::filesystem::path(camera).is_absolute();
}

std::string DescribeCamera(const std::string& camera) {
  if (camera.empty()) return "None: the map on the screen is the table";
  if (NamesAStream(camera)) return "A stream from a phone or a network camera";
  return NamesAFile(camera) ? std::filesystem::path(camera).filename().string() : camera;
}

std::vector<std::string> VideoEndings() {
  return {".mp4", ".mov", ".mkv", ".m4v", ".avi", ".webm", ".mts", ".ts", ".mpg", ".wmv", ".3gp"};
}

std::vector<std::string> VideoAndPhotoEndings() {
  std::vector<std::string> endings = VideoEndings();
  for (const char* photo : {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"}) {
    endings.emplace_back(photo);
  }
  return endings;
}

void CameraPicker::Draw(Window& window, std::string& camera) {
  if (!begun_) Follow(camera);
  listing_.Finish(window);
  if (EnumSegments("##Source", kind_, {"None", "Webcam", "Phone", "Video file"})) {
    camera.clear();
    if (kind_ == Kind::kDevice) ListDevices();
  }
  if (kind_ == Kind::kDevice) DrawDevices(camera);
  if (kind_ == Kind::kStream) DrawStream(camera);
  if (kind_ == Kind::kFile) DrawFile(camera);
}

void CameraPicker::Follow(const std::string& camera) {
  begun_ = true;
  if (NamesAStream(camera)) {
    kind_ = Kind::kStream;
    stream_ = camera;
  } else if (NamesAFile(camera)) {
    kind_ = Kind::kFile;
  } else if (!camera.empty()) {
    kind_ = Kind::kDevice;
    ListDevices();
  }
}

void CameraPicker::ListDevices() {
  listing_.Start([this]() -> Then {
    return [this, devices = vision::ListCameras()](Window&) { devices_ = devices; };
  });
}

void CameraPicker::DrawDevices(std::string& camera) {
  listing_.DrawError();
  if (listing_.Busy()) return Hint("Looking for cameras…");
  if (devices_.empty()) Hint("No webcam was found. Plug one in, and look again.");
  for (const vision::CameraInfo& device : devices_) {
    if (camera.empty() && device.trouble.empty()) camera = device.device;
    if (ListRow(device.name + " (" + device.device + ")", camera == device.device)) {
      camera = device.device;
    }
    if (!device.trouble.empty()) Hint(device.trouble);
  }
  if (Button("Look again")) ListDevices();
}

void CameraPicker::DrawStream(std::string& camera) {
  Hint("Start an IP camera app on the phone, and type the address that it shows.");
  TextField("##Address", stream_, "http://… or rtsp://…");
  const bool entered = ImGui::IsItemDeactivated() && Pressed(Key::kEnter);
  const std::string address = record::TidyName(stream_);
  const bool usable = NamesAStream(address);
  const ButtonLook look{.primary = address != camera,
                        .disabled_because = usable ? "" : "Begin it with http:// or rtsp://."};
  if (Button("Connect", look) || (entered && usable)) camera = address;
}

void CameraPicker::DrawFile(std::string& camera) {
  if (Button("Choose a video…", {.primary = camera.empty()})) {
    chooser_.Open({.title = "Choose a video",
                   .extensions = VideoEndings(),
                   .folder = std::filesystem::path(camera).parent_path()});
  }
  if (!camera.empty()) {
    ImGui::SameLine();
    Text(Fitted(DescribeCamera(camera), ImGui::GetContentRegionAvail().x), colour::kMuted);
  }
  if (const auto file = chooser_.Draw()) camera = file->string();
}

}  // namespace umpire::overlay::setup
