#include "overlay/frame/window.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <mutex>
#include <string_view>

#include "overlay/frame/fonts.h"
#include "overlay/frame/imgui_versions.h"
#include "overlay/frame/job.h"
#include "overlay/frame/keys.h"
#include "overlay/frame/probe.h"
#include "overlay/frame/texture.h"
#include "overlay/frame/theme.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::overlay {

struct WindowPlace {
  int x = 0, y = 0, width = 1280, height = 720;
};

namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kShortestFrame = 1.0 / 60;
constexpr double kStopPatience = 0.25;

// ImGui lays out a new popup over a frame or two, so a screen rests only once as many are alike.
constexpr int kAlikeToRest = 2;

std::mutex wake_mutex;
bool window_is_open = false;  // Guarded by wake_mutex.
std::atomic<bool> woken = false;
bool damaged = true;  // The system has lost what was painted.

[[noreturn]] void RefuseWindow(const std::string& cause) {
  throw InputError(cause +
                   "\nThese commands need none: analyse, judge, check, locate, measure, sheet, "
                   "calibrate, print, import, cameras, log and report.");
}

WindowPlace FirstPlace() {
  WindowPlace place;
  if (const char* given = std::getenv("UMPIRE_WINDOW_SIZE")) {
    if (std::sscanf(given, "%5dx%5d", &place.width, &place.height) != 2 || place.width < 320 ||
        place.height < 240) {
      throw InputError(
          "UMPIRE_WINDOW_SIZE is not a size of 320x240 or more. Write it as 1280x720.");
    }
  } else if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    WindowPlace room;
    glfwGetMonitorWorkarea(monitor, &room.x, &room.y, &room.width, &room.height);
    place.width = std::min(room.width, std::max(place.width, room.width * 9 / 10));
    place.height = std::min(room.height, std::max(place.height, room.height * 9 / 10));
    place.x = room.x + (room.width - place.width) / 2;
    place.y = room.y + (room.height - place.height) / 2;
  }
  return place;
}

GLFWwindow* OpenWindow(const std::string& title) {
  const WindowPlace place = FirstPlace();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
#ifdef __APPLE__
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
#endif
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
  std::size_t print = TextureUploads();
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImVector<ImDrawVert>& vertices = data.CmdLists[i]->VtxBuffer;
    const std::string_view bytes(reinterpret_cast<const char*>(vertices.Data),
                                 vertices.size_in_bytes());
    print = print * 31 + std::hash<std::string_view>()(bytes);
  }
  return print;
}

}  // namespace

class Window::Loop {
 public:
  explicit Loop(GLFWwindow* opened) : handle(opened) {}

  void Run(Window& window, const std::function<bool()>& stop) {
    while (!closing && !(stop && stop())) {
      if (next) screen = std::move(next);
      if (glfwWindowShouldClose(handle) != 0) {
        if (screen->MayClose()) return;
        glfwSetWindowShouldClose(handle, GLFW_FALSE);
        alike_ = 0;
      }
      if (woken.exchange(false) || damaged || InputWaits() || GlyphsWait() ||
          glfwGetTime() >= redraw_at) {
        alike_ = 0;
      }
      if (alike_ >= kAlikeToRest) {
        glfwWaitEventsTimeout(std::clamp(redraw_at - glfwGetTime(), 0.001, kStopPatience));
        continue;
      }
      Compose(window);
      // Input that has piled up is worked through first, with a frame shown now and then.
      if (!InputWaits() || glfwGetTime() > painted_at_ + 0.1) PaintIfChanged();
      glfwPollEvents();
    }
  }

  GLFWwindow* const handle;
  std::unique_ptr<Screen> screen, next;
  bool closing = false;
  double redraw_at = kNever;

 private:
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
    redraw_at = kNever;
    if (const float scale = Scale(); scale != scale_) ApplyTheme(scale_ = scale);
    damaged |= UpdateFonts(scale_);
    StartProbeFrame();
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
    screen->Draw(window);
    ImGui::End();
    ImGui::Render();
  }

  void PaintIfChanged() {
    const std::size_t print = Fingerprint(*ImGui::GetDrawData());
    alike_ = print == painted_ && !next ? alike_ + 1 : 0;
    if (print != painted_ || damaged) {
      painted_ = print;
      damaged = false;
      Paint();
    }
    // A screen that never rests, as when video plays, has still had time to answer its input.
    frames_since_input_ = InputWaits() || pauses_seen_ != PausesFed() ? 0 : frames_since_input_ + 1;
    pauses_seen_ = PausesFed();
    if (frames_since_input_ >= kAlikeToRest) WriteProbe(pauses_seen_, paints_);
    if (frames_since_input_ < kAlikeToRest) alike_ = 0;
  }

  void Paint() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(colour::kBackground);
    glViewport(0, 0, static_cast<int>(size.x), static_cast<int>(size.y));
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(handle);
    ++paints_;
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
    if (KeyWentDown(GLFW_KEY_F11)) ToggleFullScreen();
  }

  void ToggleFullScreen() {
    WindowPlace& was = windowed_;
    if (glfwGetWindowMonitor(handle) != nullptr) {
      glfwSetWindowMonitor(handle, nullptr, was.x, was.y, was.width, was.height, 0);
    } else if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
      glfwGetWindowPos(handle, &was.x, &was.y);
      glfwGetWindowSize(handle, &was.width, &was.height);
      const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
      glfwSetWindowMonitor(handle, monitor, 0, 0, mode.width, mode.height, mode.refreshRate);
    }
  }

  float scale_ = 0;
  int enlarged_ = 0;  // In eighths.
  WindowPlace windowed_;
  int alike_ = 0, frames_since_input_ = 0;
  std::size_t painted_ = 0, paints_ = 0, pauses_seen_ = 0;
  double painted_at_ = 0;
};

Window::Window(const std::string& title) {
  RequireDisplay();
  loop_ = std::make_unique<Loop>(OpenWindow(title));
  GLFWwindow* handle = loop_->handle;
  glfwMakeContextCurrent(handle);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  ImGui_ImplGlfw_InitForOpenGL(handle, false);
  ImGui_ImplOpenGL3_Init();
  ListenForInput(handle);
  glfwSetWindowRefreshCallback(handle, [](GLFWwindow*) { damaged = true; });
  glfwSetFramebufferSizeCallback(handle, [](GLFWwindow*, int, int) { damaged = true; });
  const std::scoped_lock lock(wake_mutex);
  window_is_open = true;
}

Window::~Window() {
  glfwHideWindow(loop_->handle);
  loop_->screen.reset();
  loop_->next.reset();
  FinishBackgroundWork();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  ForgetFonts();
  const std::scoped_lock lock(wake_mutex);
  window_is_open = false;
  glfwTerminate();
}

void Window::Run(std::unique_ptr<Screen> first, const std::function<bool()>& stop) {
  Show(std::move(first));
  loop_->Run(*this, stop);
}

void Window::Show(std::unique_ptr<Screen> next) { loop_->next = std::move(next); }

void Window::Close() { loop_->closing = true; }

void Window::SetTitle(const std::string& title) {
  glfwSetWindowTitle(loop_->handle, title.c_str());
}

void Window::RedrawIn(Seconds delay) {
  loop_->redraw_at = std::min(loop_->redraw_at, glfwGetTime() + delay.value);
}

bool HasDisplay() { return glfwInit() == GLFW_TRUE; }

void RequireDisplay() {
  if (HasDisplay()) return;
  RefuseWindow("There is no display to open a window on. Run this command from a desktop.");
}

void WakeWindow() {
  woken = true;
  const std::scoped_lock lock(wake_mutex);
  if (window_is_open) glfwPostEmptyEvent();
}

}  // namespace umpire::overlay
