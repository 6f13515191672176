// A whole camera: its lens, and how it hangs over the table.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "calibration/lens.h"
#include "calibration/pixel.h"
#include "rules/vocabulary/units.h"

namespace umpire::calibration {

struct Camera {
  Lens lens;
  TablePoint eye;      // The spot on the ground plan under the lens.
  Millimetres height;  // Of the lens above the table.
  // Three rows: the picture's right, down and forward, as (east, north, up).
  std::array<double, 9> axes{1, 0, 0, 0, -1, 0, 0, 0, -1};
  bool mirrored = false;  // The picture was flipped left to right after it passed the lens.
  bool operator==(const Camera&) const = default;
};

// Where the spot `height` above `point` shows, which may be outside the picture. Returns nullopt
// behind the camera, and so far to the side that the lens model folds back on itself.
[[nodiscard]] std::optional<PixelPoint> Project(const Camera& camera, TablePoint point,
                                                Millimetres height = {});

// The spot on the ground plan under what is seen at `pixel`, `height` above the table. It may be
// off the table. Returns nullopt where the line of sight never comes down to that height, or the
// lens model has no line of sight for the pixel.
[[nodiscard]] std::optional<TablePoint> Locate(const Camera& camera, PixelPoint pixel,
                                               Millimetres height = {});

// The length that one pixel covers there, along the direction in which it covers most.
[[nodiscard]] std::optional<Millimetres> PixelSpan(const Camera& camera, TablePoint point,
                                                   Millimetres height = {});

[[nodiscard]] bool InPicture(const Lens& lens, PixelPoint pixel);

// The form in which a match keeps its camera: exact, and the same on every machine.
[[nodiscard]] std::string ToBytes(const Camera& camera);
// Returns nullopt for anything that ToBytes did not write.
[[nodiscard]] std::optional<Camera> CameraFromBytes(std::string_view bytes);

}  // namespace umpire::calibration
