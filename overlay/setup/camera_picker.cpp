#include "overlay/setup/camera_picker.h"

#include "overlay/setup/form.h"
#include "overlay/toolkit/keys.h"
#include "record/words.h"

namespace umpire::overlay::setup {
namespace {

using session::CameraKind;

void DrawWebcams(const session::Webcams& webcams, CameraPicker::Picked& picked) {
  if (!webcams || picked.wants_webcams) return Hint("Looking for cameras…");
  if (webcams->empty()) Hint("No webcam was found. Plug one in, and look again.");
  for (const vision::CameraInfo& webcam : *webcams) {
    if (picked.address.empty() && webcam.trouble.empty()) picked.address = webcam.device;
    if (ListRow(webcam.name + " (" + webcam.device + ")", picked.address == webcam.device)) {
      picked.address = webcam.device;
    }
    if (!webcam.trouble.empty()) Hint(webcam.trouble);
  }
  picked.wants_webcams = Button("Look again");
}

}  // namespace

CameraPicker::Picked CameraPicker::Draw(const std::string& address,
                                        const session::Webcams& webcams) {
  Picked picked{address};
  const std::optional<CameraKind> before = kind_;
  if (!kind_) kind_ = session::KindOfCamera(address);
  if (!before && kind_ == CameraKind::kStream) typed_stream_ = address;
  if (EnumSegments("##Source", *kind_, {"None", "Webcam", "Phone", "Video file"})) {
    picked.address.clear();
  }
  picked.wants_webcams = kind_ == CameraKind::kWebcam && kind_ != before;
  if (kind_ == CameraKind::kWebcam) DrawWebcams(webcams, picked);
  if (kind_ == CameraKind::kStream) DrawStream(picked.address);
  if (kind_ == CameraKind::kVideoFile) DrawFile(picked.address);
  return picked;
}

void CameraPicker::DrawStream(std::string& address) {
  Hint("Start an IP camera app on the phone, and type the address that it shows.");
  TextField("##Address", typed_stream_, "http://… or rtsp://…");
  const bool entered = ImGui::IsItemDeactivated() && Pressed(Key::kEnter);
  const std::string typed = record::TidyName(typed_stream_);
  const bool usable = session::KindOfCamera(typed) == CameraKind::kStream;
  const ButtonLook look{.primary = typed != address,
                        .disabled_because = usable ? "" : "Begin it with http:// or rtsp://."};
  if (Button("Connect", look) || (entered && usable)) address = typed;
}

void CameraPicker::DrawFile(std::string& address) {
  if (Button("Choose a video…", {.primary = address.empty()})) {
    chooser_.Open({.title = "Choose a video",
                   .extensions = session::VideoExtensions(),
                   .folder = std::filesystem::path(address).parent_path()});
  }
  if (!address.empty()) {
    ImGui::SameLine();
    Text(Ellipsized(session::DescribeCamera(address), ImGui::GetContentRegionAvail().x),
         colour::kMuted);
  }
  if (const auto file = chooser_.Draw()) address = file->string();
}

}  // namespace umpire::overlay::setup
