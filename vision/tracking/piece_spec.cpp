#include "vision/tracking/piece_spec.h"

#include <fmt/core.h>

#include <utility>

#include "vision/survey/survey.h"

namespace umpire::vision {

std::vector<PieceSpec> PieceSpecsOf(const TableModel& model) {
  std::vector<PieceSpec> specs;
  for (const UnitId unit : model.units.Ids()) {
    for (std::size_t i = 0; i < model.units[unit].bases.size(); ++i) {
      Base base = model.units[unit].bases[i];
      base.marker_size = base.marker_size.value_or(model.marker_size);
      if (!base.markers.empty()) specs.push_back({std::move(base), BaseRef{unit, i}});
    }
  }
  const auto add_token = [&](MarkerId marker) {
    const Millimetres side = TabSide(model.token_size);
    specs.push_back({.base = {.frontage = side,
                              .depth = side,
                              .markers = {{.id = marker}},
                              .marker_size = model.token_size,
                              .height = 0.3_mm}});
  };
  for (const TableEntry& entry : model.entry_points) {
    if (entry.marker) add_token(*entry.marker);
  }
  for (const Token& token : model.tokens) add_token(token.marker);
  return specs;
}

std::string NameOfPiece(const TableModel& model, const PieceSpec& spec) {
  if (!spec.ref) return NameOfMarker(model, spec.FirstMarker());
  const TableUnit& unit = model.units[spec.ref->unit];
  return unit.bases.size() == 1 ? unit.name
                                : fmt::format("Base {} of {}", spec.ref->base + 1, unit.name);
}

}  // namespace umpire::vision
