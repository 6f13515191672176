// How a piece and a ring of ground round it looked while it stood there. When its marker cannot be
// read, this tells a piece that has gone from one that is occluded.
//
// A place is bare only if the ring is still the same ground on every side, by its colours and by
// its texture, and the piece's own cells now look like that ground. A book or a sleeve of the
// cloth's colour passes the second test, and fails the first.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vision/tracking/observation.h"
#include "vision/tracking/observer/footprint.h"
#include "vision/tracking/observer/illumination_field.h"

namespace umpire::vision {

// What is enough to call a place occluded. The texture alone may be wrong now and then, which does
// no harm where the question is only whether a place is surely bare.
enum class OcclusionBy { kColourOrTexture, kColour };

// A picture with only the whole table's gain taken out. The illumination field would paint out a
// cover that it mistook for a shadow, so it is not relied on here.
struct BalancedGridImage {
  const TableGrid& grid;
  const CellImage& colours;
  float texture_noise = 0;
  float clipped_at = kClipped;
  OcclusionBy occlusion_by = OcclusionBy::kColourOrTexture;
};

class AppearanceModel {
 public:
  // What `neighbours` hide is left out, here and in Compare.
  AppearanceModel(const BalancedGridImage& view, const Footprint& piece,
                  std::span<const Footprint> neighbours);

  // Never Sight::kMarker.
  [[nodiscard]] PlaceAppearance Compare(const BalancedGridImage& view,
                                        std::span<const Footprint> neighbours,
                                        const IlluminationOptions& options) const;

  // Whether the place looked like the ground round it, and that like much of the table. This is all
  // there is to go by where a piece was never seen.
  [[nodiscard]] bool WasPlainGround(const BalancedGridImage& view) const;

  struct Sample {
    cv::Point cell;
    CellColour colour;
    std::optional<float> texture;  // None beside a piece.
    int side = 0;                  // Which quarter of the ring it is in.
    bool is_close = false;         // To the piece.
  };

 private:
  Footprint piece_;
  cv::Rect cells_;
  std::vector<Sample> inside_, ring_;
};

// Two bases cannot stand in one place. A token can lie on a base, and a base on a token.
[[nodiscard]] bool IsTakenByAnother(const Footprint& piece, std::span<const Footprint> neighbours,
                                    const TableGrid& grid);

}  // namespace umpire::vision
