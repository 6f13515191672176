// Linux: D-Bus, and the programs that its desktops have.
#include <gio/gio.h>
#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "platform/desktop.h"
#include "platform/files.h"
#include "platform/posix.h"
#include "platform/process.h"

namespace umpire::platform {
namespace {

template <typename Object>
using GObjectOwner = std::unique_ptr<Object, void (*)(gpointer)>;

// No reply is needed, since a desktop lifts an inhibition when its connection closes.
void CallInhibit(GDBusConnection* bus, const char* service, const char* path, const char* interface,
                 GVariant* arguments) {
  const GObjectOwner<GDBusMessage> call(
      g_dbus_message_new_method_call(service, path, interface, "Inhibit"), g_object_unref);
  g_dbus_message_set_body(call.get(), arguments);
  g_dbus_message_set_flags(call.get(), G_DBUS_MESSAGE_FLAGS_NO_AUTO_START);
  g_dbus_connection_send_message(bus, call.get(), G_DBUS_SEND_MESSAGE_FLAGS_NONE, nullptr, nullptr);
}

void InhibitUntilStopped(const std::stop_token& stop, const std::string& address,
                         const std::string& reason) {
  const GObjectOwner<GCancellable> cancel(g_cancellable_new(), g_object_unref);
  const std::stop_callback on_stop(stop, [&] { g_cancellable_cancel(cancel.get()); });
  const auto flags =
      static_cast<GDBusConnectionFlags>(G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                        G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION);
  const GObjectOwner<GDBusConnection> bus(
      g_dbus_connection_new_for_address_sync(address.c_str(), flags, nullptr, cancel.get(),
                                             nullptr),
      g_object_unref);
  if (!bus) return;

  // Desktops differ in which of these they have, and in whether one covers the screen or sleep.
  CallInhibit(bus.get(), "org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver",
              "org.freedesktop.ScreenSaver", g_variant_new("(ss)", "Umpire", reason.c_str()));
  CallInhibit(bus.get(), "org.freedesktop.PowerManagement",
              "/org/freedesktop/PowerManagement/Inhibit", "org.freedesktop.PowerManagement.Inhibit",
              g_variant_new("(ss)", "Umpire", reason.c_str()));
  constexpr guint32 kNoWindow = 0;
  constexpr guint32 kSuspendAndIdle = 4 | 8;
  CallInhibit(bus.get(), "org.gnome.SessionManager", "/org/gnome/SessionManager",
              "org.gnome.SessionManager",
              g_variant_new("(susu)", "umpire", kNoWindow, reason.c_str(), kSuspendAndIdle));

  WaitUntilStopped(stop);
  g_dbus_connection_close_sync(bus.get(), nullptr, nullptr);
}

using CommandLine = std::vector<std::string>;

std::string_view DesktopName() {
  const char* name = g_getenv("XDG_CURRENT_DESKTOP");
  return name != nullptr ? name : "";
}

// In order of preference.
std::vector<CommandLine> DialogCommands(const FileDialogOptions& options) {
  std::string patterns;
  for (std::string extension : options.extensions) {
    patterns += " *" + extension;
    std::ranges::transform(extension, extension.begin(),
                           g_ascii_toupper);  // As cameras name files.
    patterns += " *" + extension;
  }
  if (patterns.empty()) patterns = " *";
  const bool saves = !options.save_as.empty();
  const std::string start =
      (absolute(options.folder).lexically_normal() / options.save_as).string();
  CommandLine zenity{"zenity",
                     "--file-selection",
                     "--title=" + options.title,
                     "--filename=" + start,
                     "--file-filter=Files that suit |" + patterns,
                     "--file-filter=All files | *"};
  if (saves) zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
  const CommandLine kdialog{"kdialog",     "--title",
                            options.title, saves ? "--getsavefilename" : "--getopenfilename",
                            start,         "Files that suit (" + patterns.substr(1) + ")"};
  if (DesktopName().find("KDE") != std::string_view::npos) return {kdialog, zenity};
  return {zenity, kdialog};
}

// Both programs print the path, and exit with 1 when they are cancelled.
std::optional<std::filesystem::path> RunDialog(const CommandLine& command,
                                               const std::stop_token& stop) {
  const std::optional<HelperResult> result = RunHelper(command, stop);
  if (stop.stop_requested()) return std::filesystem::path();
  if (!result || result->status > 1) return std::nullopt;
  std::string path = result->status == 0 ? result->printed : "";
  if (path.ends_with('\n')) path.pop_back();
  return path;
}

}  // namespace

const Habits kHabits{.to_get_speech = "Install espeak-ng to hear the fouls.",
                     .to_paste_pictures = ", which needs xclip or wl-clipboard",
                     .to_be_allowed_a_camera = "Join the group \"video\" and log in again."};

void PrepareProcess() {
  // Left to itself, glibc keeps freed pictures in a heap for each thread. These go back at once.
  constexpr int kPictureBytes = 2 << 20;
  mallopt(M_MMAP_THRESHOLD, kPictureBytes);
  mallopt(M_TRIM_THRESHOLD, 8 * kPictureBytes);
  mallopt(M_ARENA_MAX, 2);
  UseBundledFonts();
}

std::filesystem::path ProgramFile() { return std::filesystem::read_symlink("/proc/self/exe"); }

bool LaunchViewer(const std::filesystem::path& file) {
  const std::unique_ptr<char, decltype(&g_free)> uri(
      g_filename_to_uri(file.c_str(), nullptr, nullptr), g_free);
  return uri && g_app_info_launch_default_for_uri(uri.get(), nullptr, nullptr) != 0;
}

std::jthread StayAwake(const std::string& reason) {
  // GIO's own search for the bus would start one where there is no desktop.
  const char* address = std::getenv("DBUS_SESSION_BUS_ADDRESS");
  return address != nullptr ? std::jthread(InhibitUntilStopped, std::string(address), reason)
                            : std::jthread();
}

std::string RecordSpeech(const std::string& text) {
  return OutputOf({"espeak-ng", "--stdout", "-v", "en", "-s", "165", "--", WithoutMarkup(text)})
      .value_or("");
}

// A message of this priority cancels the one before it.
bool SayAloud(const std::string& text, int volume) {
  return OutputOf({"spd-say", "--priority", "text", "--language", "en", "--volume",
                   std::to_string(2 * volume - 100), "--", WithoutMarkup(text)})
      .has_value();
}

bool HasFileDialog() { return !DesktopName().empty(); }

std::optional<std::filesystem::path> AskForFile(FileDialogOptions options,
                                                const std::stop_token& stop) {
  std::optional<std::filesystem::path> file;
  for (const CommandLine& command : DialogCommands(options)) {
    if (!file) file = RunDialog(command, stop);
  }
  const bool needs_extension = file && !file->empty() && !file->has_extension() &&
                               !options.save_as.empty() && !options.extensions.empty();
  if (!needs_extension) return file;
  *file += options.extensions.front();
  if (std::error_code ignored; !exists(*file, ignored)) return file;
  // The dialog could not know that this name is taken, so it has not asked before replacing it.
  options.folder = file->parent_path();
  options.save_as = file->filename().string();
  return AskForFile(options, stop);
}

Pasted ReadClipboard() {
  for (const CommandLine& reader :
       {CommandLine{"wl-paste", "--type", "image/png"},
        {"xclip", "-selection", "clipboard", "-target", "image/png", "-out"}}) {
    std::string bytes = OutputOf(reader).value_or("");
    if (bytes.starts_with("\x89PNG")) return {.png = std::move(bytes)};
  }
  return {};
}

}  // namespace umpire::platform
