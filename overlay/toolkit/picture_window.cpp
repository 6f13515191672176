#include "overlay/toolkit/picture_window.h"

#include <GLFW/glfw3.h>

namespace umpire::overlay {
namespace {

constexpr GLenum kBlueGreenRed = 0x80E0;  // GL_BGR, which Windows's header lacks.

}  // namespace

PictureWindow::PictureWindow(const std::string& title) {
  // An old kind of context, which can draw pixels with no shader.
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_FOCUSED, GLFW_FALSE);
  glfwWindowHint(GLFW_FOCUS_ON_SHOW, GLFW_FALSE);
  handle_ = glfwCreateWindow(960, 540, title.c_str(), nullptr, nullptr);
  if (handle_ == nullptr) return;
  glfwSetWindowUserPointer(handle_, this);
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* window) {
    static_cast<PictureWindow*>(glfwGetWindowUserPointer(window))->damaged_ = true;
  });
  glfwSetKeyCallback(handle_, [](GLFWwindow* window, int key, int, int action, int) {
    if (action != GLFW_PRESS) return;
    if (key == GLFW_KEY_ESCAPE || key == GLFW_KEY_F6) glfwSetWindowShouldClose(window, GLFW_TRUE);
    if (key != GLFW_KEY_F11) return;
    static_cast<PictureWindow*>(glfwGetWindowUserPointer(window))->full_screen_.Toggle(window);
  });
}

PictureWindow::~PictureWindow() { glfwDestroyWindow(handle_); }

bool PictureWindow::IsOpen() const {
  return handle_ != nullptr && glfwWindowShouldClose(handle_) == 0;
}

cv::Size PictureWindow::Size() const {
  cv::Size size;
  glfwGetFramebufferSize(handle_, &size.width, &size.height);
  return size;
}

void PictureWindow::Show(const cv::Mat& picture) {
  if (picture.empty() || (!damaged_ && picture.data == shown_.data)) return;
  shown_ = picture;
  damaged_ = false;
  const cv::Size2f size = Size();
  GLFWwindow* main_window = glfwGetCurrentContext();
  glfwMakeContextCurrent(handle_);
  glfwSwapInterval(0);
  glViewport(0, 0, Size().width, Size().height);
  glRasterPos2f(-1, 1);
  glPixelZoom(size.width / static_cast<float>(picture.cols),
              -size.height / static_cast<float>(picture.rows));
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glDrawPixels(picture.cols, picture.rows, kBlueGreenRed, GL_UNSIGNED_BYTE, picture.data);
  glfwSwapBuffers(handle_);
  glfwMakeContextCurrent(main_window);
}

}  // namespace umpire::overlay
