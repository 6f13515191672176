#include "overlay/toolkit/window.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/clipboard.h"
#include "overlay/toolkit/fonts.h"
#include "overlay/toolkit/full_screen.h"
#include "overlay/toolkit/imgui_versions.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/screen_area.h"
#include "overlay/toolkit/theme.h"
#include "overlay/toolkit/ui_state.h"
#include "overlay/toolkit/widgets.h"
#include "platform/desktop.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::overlay {

namespace {

// GLFW's clock is in seconds.
constexpr double kShortestFrame = 1.0 / 60;
constexpr std::chrono::milliseconds kBetweenStopChecks{250};

// Redrawing stops after this many identical frames, since ImGui takes two to lay out a popup.
constexpr int kAlikeToRest = 2;

[[noreturn]] void RefuseWindow(const std::string& cause) {
  throw InputError(cause +
                   "\nThese commands need none: analyse, judge, check, locate, measure, sheet, "
                   "calibrate, print, import, muster, cameras, sets, log, report and export.");
}

ScreenArea FirstPlace() {
  ScreenArea place{.width = 1280, .height = 720};
  if (const char* given = std::getenv("UMPIRE_WINDOW_SIZE")) {
    if (std::sscanf(given, "%5dx%5d", &place.width, &place.height) != 2 || place.width < 320 ||
        place.height < 240) {
      throw InputError(
          "UMPIRE_WINDOW_SIZE is not a size of 320x240 or more. Write it as 1280x720.");
    }
  } else if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    ScreenArea room;
    glfwGetMonitorWorkarea(monitor, &room.x, &room.y, &room.width, &room.height);
    // Not every system keeps a window's title bar on the screen.
    const int title_bar = room.height / 20;
    room.y += title_bar;
    room.height -= title_bar;
    place.width = std::min(room.width, std::max(place.width, room.width * 9 / 10));
    place.height = std::min(room.height, std::max(place.height, room.height * 9 / 10));
    place.x = room.x + (room.width - place.width) / 2;
    place.y = room.y + (room.height - place.height) / 2;
  }
  return place;
}

GLFWwindow* OpenWindow(const std::string& title) {
  const ScreenArea place = FirstPlace();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  if (platform::kHabits.needs_core_opengl) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  }
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "umpire");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "umpire");
  GLFWwindow* window = glfwCreateWindow(place.width, place.height, title.c_str(), nullptr, nullptr);
  if (window == nullptr) {
    RefuseWindow("This display cannot open a window with OpenGL 3. Update its graphics driver.");
  }
  glfwSetWindowPos(window, place.x, place.y);
  return window;
}

// Equal for two frames that would paint the same pixels.
std::size_t Fingerprint(const ImDrawData& data) {
  std::size_t print = Ui().texture_uploads;
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImVector<ImDrawVert>& vertices = data.CmdLists[i]->VtxBuffer;
    const std::string_view bytes(reinterpret_cast<const char*>(vertices.Data),
                                 vertices.size_in_bytes());
    print = print * 31 + std::hash<std::string_view>()(bytes);
  }
  return print;
}

void MarkDamaged(GLFWwindow* window) {
  *static_cast<bool*>(glfwGetWindowUserPointer(window)) = true;
}

// A signal handler may not wake the window, so a thread looks for what it has set.
std::jthread WakeWhen(const std::function<bool()>& holds) {
  return std::jthread([holds](const std::stop_token& ended) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!ended.stop_requested()) {
      if (timer.wait_for(lock, ended, kBetweenStopChecks, holds)) return WakeWindow();
    }
  });
}

}  // namespace

class Window::Loop {
 public:
  explicit Loop(GLFWwindow* opened) : handle(opened) {}

  // Each look at the system's events is followed by a frame, so no wake is lost.
  void Run(Window& window, const std::function<bool()>& stop) {
    while (!closing && !stop()) {
      TakeEvents();
      if (next) screen = std::move(next);
      if (glfwWindowShouldClose(handle) != 0) {
        if (screen->MayClose()) return;
        glfwSetWindowShouldClose(handle, GLFW_FALSE);
      }
      if (const auto file = std::exchange(ui.input.dropped, {})) screen->Drop(window, *file);
      Compose(window);
      // Input that has piled up is worked through first, with a frame shown now and then.
      const bool painted = (!InputWaits() || glfwGetTime() > painted_at_ + 0.1) && PaintIfChanged();
      alike_ = painted || AnyInput() || next || ui.fonts.stale ? 0 : alike_ + 1;
      EndAnnotatedFrame(painted);
    }
  }

  // Returns the first thing that background work threw, or null.
  std::exception_ptr CloseScreens() {
    glfwHideWindow(handle);
    screen.reset();
    next.reset();
    return ui.background.Finish();
  }

  GLFWwindow* const handle;
  UiState ui;
  std::unique_ptr<Screen> screen, next;
  bool closing = false;
  bool damaged = true;  // The system has lost what was painted.
  std::optional<double> redraw_at;

 private:
  void TakeEvents() const {
    if (alike_ < kAlikeToRest || InputWaits()) {
      glfwPollEvents();
    } else if (redraw_at) {
      glfwWaitEventsTimeout(std::max(*redraw_at - glfwGetTime(), 0.001));
    } else {
      glfwWaitEvents();
    }
  }

  [[nodiscard]] float Scale() const {
    int width = 0, height = 0;
    glfwGetFramebufferSize(handle, &width, &height);
    const float fit = std::min(static_cast<float>(width) / 1280, static_cast<float>(height) / 720);
    float scale = std::max({0.75F, std::min(fit, 1.F), fit / 1.2F});
    if (const char* given = std::getenv("UMPIRE_SCALE")) {
      const float wanted = std::strtof(given, nullptr);
      if (wanted > 0) scale = wanted;
    }
    // In steps, since each change loads the fonts again.
    return std::clamp(std::round(scale * 8 + static_cast<float>(enlarged_)) / 8, 0.5F, 5.F);
  }

  void Compose(Window& window) {
    redraw_at.reset();
    if (const float scale = Scale(); scale != scale_) ApplyTheme(scale_ = scale);
    damaged |= UpdateFonts(scale_);
    StartImGuiFrame(handle);
    HandleOwnKeys();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("Umpire", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    TakePaste(window);
    screen->Draw(window);
    ImGui::End();
    ImGui::Render();
  }

  bool PaintIfChanged() {
    const std::size_t print = Fingerprint(*ImGui::GetDrawData());
    if (print == painted_ && !damaged) return false;
    painted_ = print;
    damaged = false;
    Paint();
    return true;
  }

  void Paint() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(colour::kBackground);
    glViewport(0, 0, static_cast<int>(size.x), static_cast<int>(size.y));
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(handle);
    // Not every driver holds frames to the screen's own pace.
    while (glfwGetTime() < painted_at_ + kShortestFrame) {
      glfwWaitEventsTimeout(std::max(painted_at_ + kShortestFrame - glfwGetTime(), 0.001));
    }
    painted_at_ = glfwGetTime();
  }

  void HandleOwnKeys() {
    if (PressedWithControl('=') || PressedWithControl('+')) enlarged_ = std::min(enlarged_ + 1, 8);
    if (PressedWithControl('-')) enlarged_ = std::max(enlarged_ - 1, -3);
    if (PressedWithControl('0')) enlarged_ = 0;
    if (PressedWithControl('q')) glfwSetWindowShouldClose(handle, GLFW_TRUE);
    if (KeyWentDown(GLFW_KEY_F11)) full_screen_.Toggle(handle);
    if (PressedWithControl('v') && !paste_.Busy()) {
      const char* text = glfwGetClipboardString(handle);
      paste_.Start([text = std::string(text != nullptr ? text : "")] { return PastedFile(text); });
    }
  }

  // What is pasted is taken as if it were dropped.
  void TakePaste(Window& window) {
    constexpr Seconds kShownFor{5};
    try {
      if (const auto file = paste_.Take()) {
        ui.input.dropped = file;
        window.RedrawIn(0_s);
      }
    } catch (const std::runtime_error& error) {
      paste_error_ = error.what();
      paste_error_until_ = glfwGetTime() + kShownFor.value;
    }
    if (glfwGetTime() >= paste_error_until_) return;
    window.RedrawIn({paste_error_until_ - glfwGetTime()});
    const ImVec2 size = SizeOf(paste_error_), pad(Px(14), Px(10));
    const ImVec2 at((ImGui::GetIO().DisplaySize.x - size.x) / 2, Px(90));
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(at - pad, at + size + pad, colour::kClose, Px(6));
    DrawText(list, at, colour::kBackground, paste_error_);
    Annotate(AnnotationKind::kText, paste_error_, at, at + size);
  }

  Job<std::filesystem::path> paste_;
  std::string paste_error_;
  double paste_error_until_ = 0;
  float scale_ = 0;
  int enlarged_ = 0;  // In eighths.
  FullScreenSwitch full_screen_;
  int alike_ = 0;
  std::size_t painted_ = 0;
  double painted_at_ = 0;
};

Window::Window(const std::string& title) {
  RequireDisplay();
  GLFWwindow* handle = OpenWindow(title);
  glfwMakeContextCurrent(handle);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  loop_ = std::make_unique<Loop>(handle);
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  ImGui_ImplGlfw_InitForOpenGL(handle, false);
  ImGui_ImplOpenGL3_Init();
  ListenForInput(handle);
  glfwSetWindowUserPointer(handle, &loop_->damaged);
  glfwSetWindowRefreshCallback(handle, MarkDamaged);
  glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* sized, int, int) { MarkDamaged(sized); });
}

Window::~Window() {
  loop_->CloseScreens();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::Run(std::unique_ptr<Screen> first, const std::function<bool()>& stop) {
  Show(std::move(first));
  const std::jthread stop_check = WakeWhen(stop);
  loop_->Run(*this, stop);
  if (const std::exception_ptr failure = loop_->CloseScreens()) std::rethrow_exception(failure);
}

void Window::Show(std::unique_ptr<Screen> next) { loop_->next = std::move(next); }

void Window::Close() { loop_->closing = true; }

void Window::SetTitle(const std::string& title) {
  glfwSetWindowTitle(loop_->handle, title.c_str());
}

void Window::RedrawIn(Seconds delay) {
  const double due = glfwGetTime() + delay.value;
  loop_->redraw_at = std::min(loop_->redraw_at.value_or(due), due);
}

bool HasDisplay() {
#if GLFW_VERSION_MINOR >= 4
  // Under Wayland alone a window cannot choose its monitor, and may get no frame.
  if (glfwPlatformSupported(GLFW_PLATFORM_X11) != 0 && std::getenv("DISPLAY") != nullptr)
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  return glfwInit() == GLFW_TRUE;
}

void RequireDisplay() {
  if (HasDisplay()) return;
  RefuseWindow("There is no display to open a window on. Run this command from a desktop.");
}

void WakeWindow() { glfwPostEmptyEvent(); }

}  // namespace umpire::overlay
