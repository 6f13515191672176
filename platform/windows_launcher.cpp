// Umpire.exe, which is what a double click runs. It starts bin\umpire.exe with no console, and
// shows that program's last words if it fails.
#include <algorithm>
#include <array>

#include "platform/windows.h"

int WINAPI wWinMain(HINSTANCE /*self*/, HINSTANCE /*previous*/, PWSTR arguments, int /*show*/) {
  constexpr std::size_t kMostShown = 1500;
  std::wstring self(32768, L'\0');
  self.resize(GetModuleFileNameW(nullptr, self.data(), static_cast<DWORD>(self.size())));
  const std::wstring program = self.substr(0, self.rfind(L'\\')) + L"\\bin\\umpire.exe";
  std::wstring command = L'"' + program + L"\" " + arguments;

  HANDLE said = nullptr, says = nullptr;
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  CreatePipe(&said, &says, &inherited, 0);
  STARTUPINFOW start{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdError = says};
  PROCESS_INFORMATION started{};
  start.hStdOutput =
      CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, nullptr);
  if (CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW,
                     nullptr, nullptr, &start, &started) == 0) {
    MessageBoxW(
        nullptr,
        L"The folder \"bin\" is missing. Extract the whole zip, and then start Umpire from there.",
        L"Umpire", MB_ICONERROR);
    return 1;
  }
  CloseHandle(says);

  std::string words;
  std::array<char, 512> more{};
  // The pipe may never close, since a program that Umpire starts can inherit it.
  for (bool has_ended = false; !has_ended;) {
    has_ended = WaitForSingleObject(started.hProcess, 200) != WAIT_TIMEOUT;
    for (DWORD count = 0; PeekNamedPipe(said, nullptr, 0, nullptr, &count, nullptr) != 0 &&
                          count > 0 &&
                          ReadFile(said, more.data(), more.size(), &count, nullptr) != 0;) {
      words.append(more.data(), count);
      while (words.size() > kMostShown)
        words.erase(0, std::min(words.find('\n'), words.size()) + 1);
    }
  }
  DWORD status = 0;
  GetExitCodeProcess(started.hProcess, &status);
  if (status > 2)
    words = "Umpire stopped unexpectedly. Every ruling so far is kept: start it again, and resume.";
  if (status != 0) MessageBoxA(nullptr, words.c_str(), "Umpire", MB_ICONERROR);
  return static_cast<int>(status);
}
