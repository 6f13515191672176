// The table on which things are traced and placed: the camera's picture, or else a clean map.
#pragma once

#include <optional>

#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay::setup {

// Begins the canvas, and draws the ground and all that the game fixes on it. `picture` may be null.
// Given a `level`, the picture is squared at that height, so that a hill's top shows where it truly
// is.
void BeginTableMap(TableCanvas& canvas, const Game& game, const session::Picture* picture,
                   std::optional<Millimetres> level = std::nullopt);

// Whether the mouse is near enough to `point` to take hold of it.
[[nodiscard]] bool IsUnderMouse(const TableCanvas& canvas, TablePoint point);

// The side that the mouse is on, by the corner at its end. The mouse must be over the canvas.
[[nodiscard]] std::optional<std::size_t> SideUnderMouse(const TableCanvas& canvas,
                                                        const Outline& outline, bool is_line);

// A point that can be dragged.
void DrawHandle(const TableCanvas& canvas, TablePoint point);

// Traces a new outline or line with the mouse, and reshapes one that is there. What it gives back
// is always one that a game file would take.
class OutlineTool {
 public:
  // With a `width`, a middle line is traced, and what comes back is the outline round that.
  void Begin(bool is_line, std::optional<Millimetres> width = {});
  void SetWidth(Millimetres width) { width_ = width; }
  [[nodiscard]] bool IsTracing() const { return tracing_; }

  // While tracing: the advice and buttons, for a form; and the corners, on the canvas. Each
  // returns the outline as it is finished.
  [[nodiscard]] std::optional<Outline> DrawControls();
  [[nodiscard]] std::optional<Outline> Trace(const TableCanvas& canvas, const Table& table);
  // Stops tracing, and returns what there is if that will do.
  [[nodiscard]] std::optional<Outline> Stop();

  // A drag moves a corner, or makes one on a side; a right click removes one. Returns whether the
  // mouse holds a corner.
  bool Reshape(const TableCanvas& canvas, const Table& table, Outline& outline, bool is_line);
  // Call it as the button goes down. Until that is let go, Reshape moves the outline whole.
  void HoldWhole(const TableCanvas& canvas, const Outline& outline);

 private:
  std::optional<Outline> Finish();
  std::optional<Outline> FollowHand(const TableCanvas& canvas);

  bool tracing_ = false, is_line_ = false, refused_ = false;
  Outline corners_;
  Outline drawn_;  // The path of the mouse, while the first click is held.
  std::optional<Millimetres> width_;
  Table table_;
  std::optional<std::size_t> held_;
  std::optional<TableVector> grip_;  // From the mouse to the first corner.
};

}  // namespace umpire::overlay::setup
