#include "record/game/read_markers.h"

#include "record/game/marker_families.h"

namespace umpire::record {

void ReadMarkerSettings(const yaml::Value& value, GameParseContext& context) {
  const yaml::Fields fields = value.Map({"family", "size", "tab_error"});
  const std::vector<std::string_view> names = MarkerFamilyNames();
  const std::optional<std::size_t> family = fields["family"].Choice(names);
  if (family) context.game.marker_family = names[*family];
  if (family) context.markers = MarkerClaims(context.game.marker_family);
  if (!fields["family"]) context.markers = MarkerClaims(kLargestUsualFamily);
  context.family_is_given = static_cast<bool>(fields["family"]);
  SetIfGiven(context.game.tab_error, fields["tab_error"].Length(yaml::Sign::kNotNegative));
  SetIfGiven(context.game.marker_size, fields["size"].Length(yaml::Sign::kPositive));
}

void ChooseMarkerFamily(GameParseContext& context) {
  if (!context.family_is_given &&
      context.markers.Highest().value >= MarkersInFamily(context.game.marker_family)) {
    context.game.marker_family = kLargestUsualFamily;
  }
}

void ReadTokens(const yaml::Value& value, GameParseContext& context) {
  const yaml::Fields fields = value.Map({"size", "baton", "impacts"});
  Tokens& tokens = context.game.tokens;
  SetIfGiven(tokens.size, fields["size"].Length(yaml::Sign::kPositive));
  tokens.baton = context.markers.Claim(fields["baton"], "the baton");
  for (const yaml::Value& item : fields["impacts"].Items()) {
    const yaml::Fields impact = item.Map({"marker", "side", "radius"});
    ImpactToken& token = tokens.impacts.emplace_back();
    SetIfGiven(token.marker,
               context.markers.Claim(impact.Required("marker", "9"), "an impact token"));
    token.side = context.sides.Required(impact, "side");
    SetIfGiven(token.radius, impact.Required("radius", "60").Length(yaml::Sign::kNotNegative));
  }
}

}  // namespace umpire::record
