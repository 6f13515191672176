// What Windows' own files share.
#pragma once

#include <objbase.h>
#include <windows.h>
#include <wrl/client.h>

#include <filesystem>
#include <string>

namespace umpire::platform {

using Microsoft::WRL::ComPtr;

// Lets this thread use COM for as long as it lives.
class WithCom {
 public:
  WithCom() : result_(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED)) {}
  ~WithCom() {
    if (SUCCEEDED(result_)) CoUninitialize();
  }
  WithCom(const WithCom&) = delete;
  WithCom& operator=(const WithCom&) = delete;

 private:
  HRESULT result_;
};

// Null if the system lacks it.
template <typename Interface>
ComPtr<Interface> Create(const CLSID& kind) {
  ComPtr<Interface> made;
  CoCreateInstance(kind, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&made));
  return made;
}

// Between UTF-8, which all of Umpire's text is, and Windows' own.
[[nodiscard]] inline std::wstring Wide(const std::string& text) {
  return std::filesystem::path(text).wstring();
}
[[nodiscard]] inline std::string Narrow(const std::wstring& text) {
  return std::filesystem::path(text).string();
}

}  // namespace umpire::platform
