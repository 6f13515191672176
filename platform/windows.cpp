// Windows. The program's manifest makes UTF-8 its code page, so arguments and names need no care.
// clang-format off
#include <winsock2.h>
#include "platform/windows.h"
// clang-format on

#include <commdlg.h>
#include <fcntl.h>
#include <io.h>
#include <iphlpapi.h>
#include <sapi.h>
#include <shellapi.h>
#include <ws2tcpip.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <deque>
#include <iostream>
#include <mutex>

#include "platform/desktop.h"
#include "platform/files.h"
#include "platform/network.h"
#include "platform/process.h"

namespace umpire::platform {
namespace {

constexpr DWORD kLongestPath = 32768;

std::atomic<bool> interrupted = false;

BOOL WINAPI NoteInterrupt(DWORD event) {
  const bool is_first = !interrupted.exchange(true);
  // A console that is being closed ends the program as soon as this returns.
  if (event == CTRL_CLOSE_EVENT) Sleep(4500);
  return is_first ? TRUE : FALSE;
}

HANDLE AsHandle(std::intptr_t handle) {
  return reinterpret_cast<HANDLE>(handle);  // NOLINT(performance-no-int-to-ptr): it was one.
}

std::string BytesOf(HGLOBAL memory) {
  const auto* bytes = static_cast<const char*>(GlobalLock(memory));
  if (bytes == nullptr) return {};
  std::string copy(bytes, GlobalSize(memory));
  GlobalUnlock(memory);
  return copy;
}

std::string WavOf(const WAVEFORMATEX& format, const std::string& samples) {
  const auto chunk = [](const char* name, const std::string& bytes) {
    const auto size = static_cast<std::uint32_t>(bytes.size());
    return name + std::string(reinterpret_cast<const char*>(&size), sizeof size) + bytes;
  };
  return chunk("RIFF", "WAVE" + chunk("fmt ", {reinterpret_cast<const char*>(&format), 16}) +
                           chunk("data", samples));
}

std::wstring FilterFor(const std::vector<std::string>& extensions) {
  using namespace std::string_literals;
  std::wstring patterns;
  for (const std::string& extension : extensions) patterns += L"*" + Wide(extension) + L";";
  return (patterns.empty() ? L"" : L"Files that suit\0"s + patterns + L'\0') + L"All files\0*.*\0"s;
}

BOOL CALLBACK AskToClose(HWND window, LPARAM /*unused*/) {
  PostMessageW(window, WM_CLOSE, 0, 0);
  return TRUE;
}

Pasted PixelsOf(HBITMAP bitmap) {
  BITMAP about{};
  if (bitmap == nullptr || GetObjectW(bitmap, sizeof about, &about) == 0) return {};
  BITMAPINFO wanted{.bmiHeader = {sizeof(BITMAPINFOHEADER), about.bmWidth, -about.bmHeight, 1, 32}};
  std::string bgra(std::size_t{4} * about.bmWidth * about.bmHeight, '\0');
  HDC screen = GetDC(nullptr);
  const int rows =
      GetDIBits(screen, bitmap, 0, about.bmHeight, bgra.data(), &wanted, DIB_RGB_COLORS);
  ReleaseDC(nullptr, screen);
  return rows == about.bmHeight ? Pasted{.bgra = std::move(bgra), .width = about.bmWidth}
                                : Pasted{};
}

}  // namespace

const Habits kHabits{
    .to_get_speech = "Add a voice in Settings, under Time & language.",
    .to_be_allowed_a_camera = "Allow desktop apps to use it in Settings, under Privacy."};

void PrepareProcess() {
  // So that output has the same bytes as on any other system.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  static const UINT kCodePageBefore = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(kCodePageBefore); });
  if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode))
    SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  UseBundledFonts();
}

std::filesystem::path ProgramFile() {
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

bool ErrorsGoToTerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void CatchInterrupts() {
  static const BOOL kOnce = SetConsoleCtrlHandler(NoteInterrupt, TRUE);
  static_cast<void>(kOnce);
}

bool Interrupted() { return interrupted; }

// A console cannot say whether a whole line waits, so a thread does the waiting.
std::optional<std::string> TypedLine(Seconds patience) {
  struct Typed {
    std::mutex mutex;
    std::deque<std::string> lines;
  };
  static const auto kTyped = [] {
    auto typed = std::make_shared<Typed>();
    std::thread([typed] {
      for (std::string line; std::getline(std::cin, line);) {
        const std::scoped_lock lock(typed->mutex);
        typed->lines.push_back(line);
      }
    }).detach();
    return typed;
  }();
  Sleep(static_cast<DWORD>(patience.value * 1000));
  const std::scoped_lock lock(kTyped->mutex);
  if (kTyped->lines.empty()) return std::nullopt;
  std::string line = std::move(kTyped->lines.front());
  kTyped->lines.pop_front();
  return line;
}

HeldFile::HeldFile(const std::filesystem::path& file, Which which)
    : handle_(reinterpret_cast<std::intptr_t>(CreateFileW(
          file.c_str(), GENERIC_READ | GENERIC_WRITE,
          FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
          which == Which::kNew ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr))) {
  if (AsHandle(handle_) == INVALID_HANDLE_VALUE)
    error_ = {static_cast<int>(GetLastError()), std::system_category()};
}

HeldFile::~HeldFile() {
  if (!error_) CloseHandle(AsHandle(handle_));
}

bool HeldFile::TryLock(std::uint32_t byte) const {
  return LockFile(AsHandle(handle_), byte, 0, 1, 0) != 0 || GetLastError() != ERROR_LOCK_VIOLATION;
}

void HeldFile::Sync() const { FlushFileBuffers(AsHandle(handle_)); }

std::vector<NetworkAddress> NetworkAddresses() {
  std::vector<IP_ADAPTER_ADDRESSES> room(256);
  auto bytes = static_cast<ULONG>(room.size() * sizeof room.front());
  if (GetAdaptersAddresses(AF_INET, GAA_FLAG_INCLUDE_GATEWAYS, nullptr, room.data(), &bytes) !=
      NO_ERROR)
    return {};
  std::vector<NetworkAddress> addresses;
  for (const IP_ADAPTER_ADDRESSES* each = room.data(); each != nullptr; each = each->Next) {
    const bool is_wireless = each->IfType == IF_TYPE_IEEE80211;
    // A virtual machine's adapter passes for a wired one, but leads to no router.
    const bool is_wired =
        each->IfType == IF_TYPE_ETHERNET_CSMACD && each->FirstGatewayAddress != nullptr;
    if (each->OperStatus != IfOperStatusUp || each->FirstUnicastAddress == nullptr ||
        !(is_wireless || is_wired))
      continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(
        AF_INET,
        &reinterpret_cast<sockaddr_in*>(each->FirstUnicastAddress->Address.lpSockaddr)->sin_addr,
        text.data(), text.size());
    addresses.push_back({text.data(), is_wireless});
  }
  return addresses;
}

void KeepPortUnshared(std::uintptr_t socket) {
  const BOOL yes = TRUE;
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes),
             sizeof yes);
}

bool LaunchViewer(const std::filesystem::path& file) {
  const WithCom com;
  SHELLEXECUTEINFOW launch{.cbSize = sizeof launch,
                           .fMask = SEE_MASK_FLAG_NO_UI | SEE_MASK_NOASYNC,
                           .lpFile = file.c_str(),
                           .nShow = SW_SHOWNORMAL};
  return ShellExecuteExW(&launch) != 0;
}

// The request lasts as long as the thread that made it.
std::jthread StayAwake(const std::string& /*reason*/) {
  return std::jthread([](const std::stop_token& stop) {
    SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED);
    WaitUntilStopped(stop);
  });
}

std::string RecordSpeech(const std::string& text) {
  // SPDFID_WaveFormatEx, which MinGW's libraries lack.
  constexpr GUID kWaveFormat{
      0xC31ADBAE, 0x527F, 0x4FF5, {0xA2, 0x30, 0xF6, 0x2B, 0xB6, 0x1F, 0xF7, 0x0C}};
  constexpr WAVEFORMATEX kMono{WAVE_FORMAT_PCM, 1, 22050, 44100, 2, 16, 0};
  const WithCom com;
  const auto voice = Create<ISpVoice>(__uuidof(SpVoice));
  const auto stream = Create<ISpStream>(__uuidof(SpStream));
  ComPtr<IStream> memory;
  HGLOBAL spoken = nullptr;
  ULARGE_INTEGER length{};
  if (!voice || !stream || FAILED(CreateStreamOnHGlobal(nullptr, TRUE, &memory)) ||
      FAILED(stream->SetBaseStream(memory.Get(), kWaveFormat, &kMono)) ||
      FAILED(voice->SetOutput(stream.Get(), FALSE)) ||
      FAILED(voice->Speak(Wide(text).c_str(), SPF_IS_NOT_XML, nullptr)) ||
      FAILED(memory->Seek({}, STREAM_SEEK_END, &length)) ||
      FAILED(GetHGlobalFromStream(memory.Get(), &spoken)))
    return {};
  return WavOf(kMono, BytesOf(spoken).substr(0, length.LowPart));
}

bool SayAloud(const std::string& /*text*/, int /*volume*/) { return false; }

bool HasFileDialog() { return true; }

std::optional<std::filesystem::path> AskForFile(FileDialogOptions options,
                                                const std::stop_token& stop) {
  const WithCom com;
  const std::wstring title = Wide(options.title), filter = FilterFor(options.extensions);
  const std::wstring extension =
      options.extensions.empty() ? L"" : Wide(options.extensions.front().substr(1));
  options.folder = absolute(options.folder).lexically_normal();
  std::wstring file = Wide(options.save_as);
  file.resize(kLongestPath);
  OPENFILENAMEW dialog{.lStructSize = sizeof dialog,
                       .lpstrFilter = filter.c_str(),
                       .lpstrFile = file.data(),
                       .nMaxFile = kLongestPath,
                       .lpstrInitialDir = options.folder.c_str(),
                       .lpstrTitle = title.c_str(),
                       .Flags = OFN_NOCHANGEDIR | OFN_HIDEREADONLY | OFN_PATHMUSTEXIST,
                       .lpstrDefExt = extension.c_str()};
  const bool saves = !options.save_as.empty();
  dialog.Flags |= saves ? OFN_OVERWRITEPROMPT : OFN_FILEMUSTEXIST;
  const std::stop_callback close(
      stop, [thread = GetCurrentThreadId()] { EnumThreadWindows(thread, AskToClose, 0); });
  if (stop.stop_requested()) return std::filesystem::path();
  if ((saves ? GetSaveFileNameW(&dialog) : GetOpenFileNameW(&dialog)) != 0)
    return file.substr(0, file.find(L'\0'));
  return CommDlgExtendedError() == 0 ? std::optional(std::filesystem::path()) : std::nullopt;
}

Pasted ReadClipboard() {
  if (OpenClipboard(nullptr) == 0) return {};
  Pasted pasted;
  if (auto* files = static_cast<HDROP>(GetClipboardData(CF_HDROP))) {
    std::wstring name(kLongestPath, L'\0');
    name.resize(DragQueryFileW(files, 0, name.data(), kLongestPath));
    pasted.file = name;
  } else {
    pasted = PixelsOf(static_cast<HBITMAP>(GetClipboardData(CF_BITMAP)));
  }
  CloseClipboard();
  return pasted;
}

}  // namespace umpire::platform
