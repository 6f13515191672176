// macOS. This has never been built or run there.
#include <mach-o/dyld.h>
#include <unistd.h>

#include <array>

#include "platform/desktop.h"
#include "platform/files.h"
#include "platform/posix.h"
#include "platform/process.h"
#include "platform/webcam.h"

namespace umpire::platform {

const Habits kHabits{
    .to_get_speech = "Add a voice in System Settings, under Accessibility.",
    .to_paste_pictures = ", once it is saved",
    .to_be_allowed_a_camera = "Allow it in System Settings, under Privacy & Security.",
    .needs_core_opengl = true};

void PrepareProcess() { UseBundledFonts(); }

std::filesystem::path ProgramFile() {
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data());
}

bool LaunchViewer(const std::filesystem::path& file) {
  return OutputOf({"open", file.string()}).has_value();
}

std::jthread StayAwake(const std::string& /*reason*/) {
  return std::jthread([](const std::stop_token& stop) {
    static_cast<void>(RunHelper({"caffeinate", "-di", "-w", std::to_string(getpid())}, stop));
  });
}

std::string RecordSpeech(const std::string& /*text*/) { return {}; }

bool SayAloud(const std::string& text, int volume) {
  return OutputOf({"say", "[[volm " + std::to_string(volume / 100.0) + "]] " + WithoutMarkup(text)})
      .has_value();
}

bool HasFileDialog() { return false; }
std::optional<std::filesystem::path> AskForFile(FileDialogOptions /*options*/,
                                                const std::stop_token& /*stop*/) {
  return std::nullopt;
}
Pasted ReadClipboard() { return {}; }

// A camera is opened by its number, in its own usual mode, and is not listed.
std::vector<CameraInfo> ListCameras() { return {}; }

Webcam OpenWebcam(const std::string& device) {
  return {.info = CameraInfo{.device = device},
          .take_control = [](CameraControl) { return nullptr; },
          .input_format = "avfoundation",
          .url = device + ":none",
          .options = {{"framerate", "30"}}};
}

}  // namespace umpire::platform
