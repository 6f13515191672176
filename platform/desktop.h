// The desktop's own services.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace umpire::platform {

// Hands the file to the desktop's own program for its kind. Throws InputError if there is none.
void OpenInViewer(const std::filesystem::path& file);
[[nodiscard]] bool LaunchViewer(const std::filesystem::path& file);

// Keeps the computer awake and its screen on until `stop`, since play needs no keyboard or mouse.
// The desktop may show `reason` to the user. Where there is no desktop it does nothing.
[[nodiscard]] std::jthread StayAwake(const std::string& reason);
void WaitUntilStopped(const std::stop_token& stop);

// The system's speech, as a WAV file. Empty if it cannot make one. It waits.
[[nodiscard]] std::string RecordSpeech(const std::string& text);
// For a system that only speaks for itself. It drops whatever it was saying. Returns whether it
// could.
[[nodiscard]] bool SayAloud(const std::string& text, int volume);

struct FileDialogOptions {
  std::string title;
  std::vector<std::string> extensions;  // In lower case, such as ".yaml". Empty shows all files.
  std::filesystem::path folder;         // Where to begin; empty is the working folder.
  // When given, a file is to be written, and this name is offered. A name with no extension gets
  // the first of `extensions`, and the player is asked before a file is replaced.
  std::string save_as;
};

// Whether there may be a file dialog, as a bare X server has not.
[[nodiscard]] bool HasFileDialog();

// Waits for the player, so call it in the background; `stop` closes the dialog. Returns an empty
// path if it was cancelled, and nullopt if no dialog could be shown.
[[nodiscard]] std::optional<std::filesystem::path> AskForFile(FileDialogOptions options,
                                                              const std::stop_token& stop);

// What GLFW cannot read from the clipboard: a file, or else a picture in one form or the other.
struct Pasted {
  std::filesystem::path file;
  std::string png;
  std::string bgra;  // Rows from the top down.
  int width = 0;
};
[[nodiscard]] Pasted ReadClipboard();

// What is said and done differently on this system.
struct Habits {
  std::string_view to_get_speech;      // A sentence.
  std::string_view to_paste_pictures;  // The end of one: ", which needs xclip".
  std::string_view to_be_allowed_a_camera;
  bool needs_core_opengl = false;
};
extern const Habits kHabits;

}  // namespace umpire::platform
