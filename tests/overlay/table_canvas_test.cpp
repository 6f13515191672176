#include "overlay/toolkit/table_canvas.h"

#include <gtest/gtest.h>

#include <optional>

#include "overlay/toolkit/ui_state.h"

namespace umpire::overlay {
namespace {

// A canvas in a frame of ImGui that has no window behind it.
class Canvas : public testing::Test {
 protected:
  void SetUp() override {
    ImGui::CreateContext();
    ui_.emplace();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {900, 700};
    io.Fonts->Build();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("Test");
    canvas_.Begin(1200_mm, 800_mm);
  }

  void TearDown() override {
    canvas_.End();
    ImGui::End();
    ImGui::EndFrame();
    ImGui::DestroyContext();
  }

  // In square millimetres, of the triangles that filling the region draws.
  double AreaFilled(const Region& region) {
    const ImDrawList& list = canvas_.List();
    const int first = list.IdxBuffer.Size;
    canvas_.Fill(region, colour::kText);
    double area = 0;
    for (int i = first; i < list.IdxBuffer.Size; i += 3) {
      const auto corner = [&](int k) {
        return canvas_.ToTable(list.VtxBuffer[list.IdxBuffer[i + k]].pos);
      };
      const TableVector a = corner(1) - corner(0), b = corner(2) - corner(0);
      area += std::abs(a.x.value * b.y.value - a.y.value * b.x.value) / 2;
    }
    return area;
  }

  std::optional<UiState> ui_;
  TableCanvas canvas_;
};

TEST_F(Canvas, HasNorthUpAndMapsPointsBothWaysAtAnyZoom) {
  const TablePoint point{123_mm, 456_mm};
  EXPECT_LT(canvas_.ToScreen({0_mm, 800_mm}).y, canvas_.ToScreen({0_mm, 0_mm}).y);
  for (const double zoom : {1., 3., 100.}) {
    canvas_.ZoomBy(zoom);
    EXPECT_LT(Distance(canvas_.ToTable(canvas_.ToScreen(point)), point), 0.01_mm);
  }
}

TEST_F(Canvas, FillsAConcaveOutlineAndLeavesItsHoles) {
  const Outline notched{
      {0_mm, 0_mm}, {400_mm, 0_mm}, {400_mm, 400_mm}, {200_mm, 200_mm}, {0_mm, 400_mm}};
  const Outline hole{{100_mm, 50_mm}, {300_mm, 50_mm}, {200_mm, 150_mm}};
  EXPECT_NEAR(AreaFilled({{notched, {}}}), 120000, 1);
  EXPECT_NEAR(AreaFilled({{notched, {hole}}}), 110000, 1);
  EXPECT_EQ(AreaFilled({{{{0_mm, 0_mm}, {10_mm, 0_mm}}, {}}}), 0);
}

}  // namespace
}  // namespace umpire::overlay
