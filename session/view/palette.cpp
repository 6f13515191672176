#include "session/view/palette.h"

#include <array>

#include "record/words.h"

namespace umpire::session {
namespace {

bool IsCalled(const std::string& name, std::string_view word) {
  return (" " + record::LowerCase(name) + " ").find(word) != std::string::npos;
}

TerrainKind LikeliestKind(const Feature& feature) {
  if (feature.kind) return *feature.kind;
  if (feature.barrier) return TerrainKind::kWall;
  if (feature.height > 0_mm) return TerrainKind::kHill;
  if (feature.blocks_sight) return TerrainKind::kWood;
  if (!feature.going || *feature.going == GoingTable()) return TerrainKind::kRoad;
  return feature.going->others == Going::kImpassable ? TerrainKind::kRiver : TerrainKind::kMarsh;
}

}  // namespace

Rgb ColourOf(const Game& game, Owner owner) {
  const SideId* side = std::get_if<SideId>(&owner);
  if (side == nullptr) return palette::kNeutral;
  const bool swapped =
      IsCalled(game.sides.front().name, " red ") || IsCalled(game.sides.back().name, " blue ");
  return (side->index == 0) != swapped ? Rgb{100, 184, 255} : Rgb{255, 143, 72};
}

Rgb ColourOf(Badge badge) {
  constexpr std::array kColours{palette::kLegal, palette::kClose, palette::kIllegal,
                                palette::kMuted};
  return kColours.at(static_cast<std::size_t>(badge));
}

Rgb ColourOf(const Feature& feature) {
  constexpr std::array<Rgb, kTerrainKinds> kTints{{{112, 178, 118},
                                                   {196, 172, 122},
                                                   {200, 140, 124},
                                                   {116, 150, 184},
                                                   {178, 168, 148},
                                                   {206, 206, 200},
                                                   {136, 184, 104},
                                                   {160, 164, 104},
                                                   {190, 176, 160}}};
  return kTints.at(static_cast<std::size_t>(LikeliestKind(feature)));
}

Rgb ColourOf(const Game& game, const sets::TableMark& mark) {
  if (mark.side) return ColourOf(game, Owner(*mark.side));
  if (mark.kind == sets::TableMark::Kind::kBrokenLink) return palette::kIllegal;
  return mark.kind == sets::TableMark::Kind::kRing ? palette::kLegal : palette::kNeutral;
}

}  // namespace umpire::session
