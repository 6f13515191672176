#include "overlay/toolkit/texture.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "overlay/toolkit/imgui_versions.h"
#include "overlay/toolkit/theme.h"
#include "overlay/toolkit/ui_state.h"

namespace umpire::overlay {
namespace {

constexpr GLint kClampToEdge = 0x812F;  // Newer than the OpenGL header of some systems.

cv::Mat ShrunkToRgba(const cv::Mat& picture, int shrink) {
  cv::Mat small = picture;
  if (shrink > 1) {
    const cv::Size size(std::max(picture.cols / shrink, 1), std::max(picture.rows / shrink, 1));
    cv::resize(picture, small, size, 0, 0, cv::INTER_AREA);
  }
  cv::Mat rgba;
  cv::cvtColor(small, rgba, small.channels() == 1 ? cv::COLOR_GRAY2RGBA : cv::COLOR_BGR2RGBA);
  return rgba;
}

}  // namespace

Texture::~Texture() {
  if (name_ != 0) glDeleteTextures(1, &name_);
}

void Texture::Show(const cv::Mat& picture, float pixels_wide) {
  if (const std::optional<cv::Mat> ready = job_.Take()) Upload(*ready);
  if (picture.empty() || job_.Busy()) return;
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  int shrink = 1;
  while (static_cast<float>(picture.cols) >= std::max(pixels_wide, 1.F) * 2 * float(shrink) ||
         std::max(picture.cols, picture.rows) > largest * shrink) {
    shrink *= 2;
  }
  if (picture.data == source_.data && picture.size() == source_.size() && shrink == shrink_) return;
  source_ = picture;
  shrink_ = shrink;
  job_.Start([picture, shrink] { return ShrunkToRgba(picture, shrink); });
}

void Texture::Upload(const cv::Mat& rgba) {
  if (name_ == 0) glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  if (rgba.size() == size_) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, rgba.cols, rgba.rows, GL_RGBA, GL_UNSIGNED_BYTE,
                    rgba.data);
  } else {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kClampToEdge);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kClampToEdge);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, rgba.cols, rgba.rows, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 rgba.data);
  }
  size_ = rgba.size();
  picture_size_ = source_.size();
  ++Ui().texture_uploads;
}

ImTextureID Texture::Id() const { return TextureIdOf(name_); }

void ShowPicture(Texture& texture, const cv::Mat& picture, ImVec2 room) {
  if (picture.empty()) return ImGui::Dummy(room);
  const ImVec2 whole(static_cast<float>(picture.cols), static_cast<float>(picture.rows));
  const ImVec2 size = whole * std::min(room.x / whole.x, room.y / whole.y);
  texture.Show(picture, size.x);
  ImGui::SetCursorScreenPos(ImGui::GetCursorScreenPos() + (room - size) * 0.5F);
  if (texture.Empty()) return ImGui::Dummy(size);
  ImGui::Image(texture.Id(), size);
}

}  // namespace umpire::overlay
