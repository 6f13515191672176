#include "record/game/write.h"

#include "record/game/vocabulary.h"
#include "record/sets/terms.h"

namespace umpire::record {
namespace {

using yaml::OutputNode;

class GameWriter {
 public:
  explicit GameWriter(const Game& game) : game_(game) {}

  [[nodiscard]] OutputNode WholeGame() const {
    const Game usual = BareGame(game_.table.width, game_.table.depth);
    OutputNode out = OutputNode::Map();
    out.SetText("title", game_.title);
    SetWord(out, "display", kDisplayWords, game_.display, usual.display);
    out.Set("table", Write(game_.table));
    out.Set("markers", MarkerSettings());
    OutputNode camera = OutputNode::Map();
    SetLength(camera, "height", game_.camera_height);
    out.Set("camera", camera);
    OutputNode cameras = OutputNode::List();
    for (const std::optional<Millimetres>& height : game_.camera_heights) {
      OutputNode one = OutputNode::Map();
      SetLength(one, "height", height);
      cameras.Add(one);
    }
    out.Set("cameras", cameras);
    out.Set("rules", Write(game_.rules));
    if (game_.sides != usual.sides || game_.players != usual.players) {
      out.Set("sides", WriteAll(game_.sides.Ids()));
    }
    out.Set("neutrals", WriteAll(game_.neutrals.Ids()));
    out.Set("entry_points", WriteAll(game_.entry_points));
    out.Set("tokens", Write(game_.tokens));
    out.Set("terrain", WriteAll(game_.terrain));
    out.Set("units", WriteAll(game_.units));
    out.Set("march", Write(game_.march));
    out.Set("zones", WriteAll(game_.zones));
    out.Set("objectives", WriteAll(game_.objectives));
    return out;
  }

  [[nodiscard]] OutputNode UnitsAlone() const {
    OutputNode out = OutputNode::Map();
    out.Set("units", WriteAll(game_.units));
    return out;
  }

  [[nodiscard]] OutputNode AsArmy() {
    writes_sides_ = false;
    OutputNode out = OutputNode::Map();
    out.Set("army", OutputNode::Text(game_.title));
    out.Set("markers", MarkerSettings());
    out.Set("units", WriteAll(game_.units));
    return out;
  }

 private:
  [[nodiscard]] OutputNode MarkerSettings() const {
    const Game usual;
    OutputNode markers = OutputNode::Map();
    if (game_.marker_family != usual.marker_family) markers.SetText("family", game_.marker_family);
    SetLength(markers, "size", game_.marker_size, usual.marker_size);
    SetLength(markers, "tab_error", game_.tab_error, usual.tab_error);
    return markers;
  }

  template <typename Item>
  [[nodiscard]] OutputNode WriteAll(const std::vector<Item>& items) const {
    OutputNode list = OutputNode::List();
    for (const Item& item : items) list.Add(Write(item));
    return list;
  }

  static OutputNode Named(const std::string& name) {
    OutputNode out = OutputNode::Map();
    out.Set("name", OutputNode::Text(name));
    return out;
  }
  template <typename Enum, std::size_t Count>
  static void SetWord(OutputNode& out, std::string_view key,
                      const yaml::EnumWords<Enum, Count>& words, Enum value, Enum usual) {
    if (value != usual) out.SetText(key, words[value]);
  }
  template <typename Kind>
  static void SetName(OutputNode& out, std::string_view key, const IdVector<Kind>& things,
                      std::optional<Id<Kind>> id) {
    if (id) out.SetText(key, things[*id].name);
  }
  static void SetMarker(OutputNode& out, std::string_view key, std::optional<MarkerId> marker) {
    if (marker) out.Set(key, OutputNode::Number(marker->value));
  }
  void SetLength(OutputNode& out, std::string_view key, std::optional<Millimetres> length,
                 std::optional<Millimetres> usual = {}) const {
    if (length && length != usual) out.Set(key, OutputNode::Length(*length, game_.display));
  }
  void SetPoint(OutputNode& out, std::string_view key, std::optional<TablePoint> point) const {
    if (point) out.Set(key, OutputNode::Point(*point, game_.display));
  }

  [[nodiscard]] OutputNode Write(const Outline& outline) const {
    return OutputNode::Path(outline, game_.display);
  }
  [[nodiscard]] OutputNode Write(UnitId unit) const {
    return OutputNode::Text(game_.units[unit].name);
  }
  [[nodiscard]] OutputNode Write(HexId hex) const {
    return OutputNode::Text(game_.march.hexes[hex].name);
  }

  [[nodiscard]] OutputNode Write(const Anchor& anchor) const {
    OutputNode out = OutputNode::Map();
    SetMarker(out, "marker", anchor.marker);
    SetPoint(out, "at", anchor.pose.at);
    SetLength(out, "size", anchor.size, Anchor().size);
    if (anchor.pose.facing != 0_deg)
      out.Set("facing", OutputNode::Number(anchor.pose.facing.value));
    return out;
  }

  [[nodiscard]] OutputNode Write(const Table& table) const {
    OutputNode out = OutputNode::Map();
    out.Set("size", OutputNode::Pair(table.width, table.depth, game_.display));
    out.Set("anchors", WriteAll(table.anchors));
    SetLength(out, "anchor_error", table.anchor_error, Table().anchor_error);
    out.Set("parking", WriteAll(table.parking));
    return out;
  }

  [[nodiscard]] OutputNode Write(const HouseRules& rules) const {
    const HouseRules usual;
    OutputNode out = OutputNode::Map();
    if (rules.set) out.SetText("set", rules.set->source);
    SetLength(out, "critical_distance", rules.critical_distance);
    SetLength(out, "deployment_reach", rules.deployment_reach, usual.deployment_reach);
    SetLength(out, "tolerance", rules.tolerance, usual.tolerance);
    SetLength(out, "tidy", rules.tidy, usual.tidy);
    if (rules.fortify_after != usual.fortify_after) {
      out.Set("fortify_after", OutputNode::Number(rules.fortify_after));
    }
    SetWord(out, "measure_moves", kMeasureWords, rules.measure_moves, usual.measure_moves);
    SetWord(out, "sequence", kSequenceWords, rules.sequence, usual.sequence);
    SetWord(out, "neutral_alignment", kAlignmentWords, rules.neutral_alignment,
            usual.neutral_alignment);
    SetWord(out, "forgotten_baton", kForgottenBatonWords, rules.forgotten_baton,
            usual.forgotten_baton);
    SetName(out, "first_player", game_.players, rules.first_player);
    out.SetFlag("premeasuring", rules.premeasuring, usual.premeasuring);
    OutputNode moves = OutputNode::Map();
    for (const auto& [type, move] : rules.move) moves.Set(type, Write(move));
    out.Set("move", moves);
    OutputNode findings = OutputNode::Map();
    constexpr yaml::EnumWords<Treatment, 3> kTreatmentWords{{"foul", "note", "off"}};
    for (const auto& [rule, treatment] : rules.findings)
      findings.SetText(NameOf(rule), kTreatmentWords[treatment]);
    out.Set("findings", findings);
    out.SetFlag("advice_only", rules.advice_only);
    if (rules.set) out.SetText("set_text", rules.set->text);
    return out;
  }

  [[nodiscard]] OutputNode Write(GameLength length) const {
    return length.base_widths > 0 ? OutputNode::Text(FormatGameLength(length, game_.display))
                                  : OutputNode::Length(length.fixed, game_.display);
  }

  [[nodiscard]] OutputNode Write(const DeploymentArea& zone) const {
    OutputNode out = OutputNode::Map();
    out.SetText("side", game_.sides[zone.side].name);
    out.SetEvenIfEmpty("outline", Write(zone.outline));
    return out;
  }

  [[nodiscard]] OutputNode Write(const Objective& objective) const {
    OutputNode out = Named(objective.name);
    SetPoint(out, "at", objective.at);
    SetLength(out, "diameter", objective.diameter, 0_mm);
    out.Set("outline", Write(objective.outline));
    SetMarker(out, "marker", objective.marker);
    return out;
  }

  [[nodiscard]] OutputNode Write(const Player& player) const {
    OutputNode out = Named(player.name);
    SetPoint(out, "seat", player.seat);
    SetName(out, "reports_to", game_.players, player.reports_to);
    return out;
  }

  [[nodiscard]] std::vector<Player> PlayersOf(Owner owner) const {
    std::vector<Player> players;
    for (const Player& player : game_.players) {
      if (player.owner == owner) players.push_back(player);
    }
    return players;
  }

  [[nodiscard]] OutputNode Write(SideId id) const {
    const Side& side = game_.sides[id];
    OutputNode out = Named(side.name);
    out.SetText("edge", kEdgeWords[side.edge]);
    const std::vector<Player> players = PlayersOf(id);
    if (players != std::vector{Player{.name = side.name, .owner = id}}) {
      out.Set("players", WriteAll(players));
    }
    return out;
  }

  [[nodiscard]] OutputNode Write(NeutralId id) const {
    const Neutral& neutral = game_.neutrals[id];
    OutputNode out = Named(neutral.name);
    if (!neutral.road) out.SetEvenIfEmpty("sector", Write(neutral.sector));
    SetName(out, "road", game_.entry_points, neutral.road);
    for (const Player& player : PlayersOf(id)) {
      out.SetText("player", player.name);
      SetPoint(out, "seat", player.seat);
    }
    return out;
  }

  [[nodiscard]] OutputNode Write(const EntryPoint& entry) const {
    OutputNode out = Named(entry.name);
    SetPoint(out, "at", entry.at);
    SetMarker(out, "marker", entry.marker);
    SetName(out, "side", game_.sides, entry.side);
    return out;
  }

  [[nodiscard]] OutputNode Write(const ImpactToken& token) const {
    OutputNode out = OutputNode::Map();
    SetMarker(out, "marker", token.marker);
    out.SetText("side", game_.sides[token.side].name);
    SetLength(out, "radius", token.radius);
    return out;
  }

  [[nodiscard]] OutputNode Write(const Tokens& tokens) const {
    OutputNode out = OutputNode::Map();
    SetLength(out, "size", tokens.size, Tokens().size);
    SetMarker(out, "baton", tokens.baton);
    out.Set("impacts", WriteAll(tokens.impacts));
    return out;
  }

  static OutputNode Write(const GoingTable& going) {
    if (going.by_type.empty()) return OutputNode::Text(kGoingWords[going.others]);
    OutputNode out = OutputNode::Map();
    for (const auto& [type, rank] : going.by_type) out.SetText(type, kGoingWords[rank]);
    SetWord(out, kOtherTypes, kGoingWords, going.others, Going::kGood);
    return out;
  }

  [[nodiscard]] OutputNode Write(const Feature& feature) const {
    OutputNode out = Named(feature.name);
    Feature usual = feature.kind ? FeatureOfKind(*feature.kind) : Feature();
    if (usual.going && !feature.going) usual = {};  // A file has no word for taking going away.
    if (usual.kind) out.SetText("kind", kTerrainWords[*usual.kind]);
    if (feature.going != usual.going) out.Set("going", Write(*feature.going));
    out.SetFlag("blocks_sight", feature.blocks_sight, usual.blocks_sight);
    out.SetFlag("barrier", feature.barrier, usual.barrier);
    SetLength(out, "height", feature.height, usual.height);
    out.SetEvenIfEmpty(feature.is_line ? "line" : "outline", Write(feature.points));
    return out;
  }

  void SetBaseMarker(OutputNode& out, const BaseMarker& marker, bool is_mounted = false) const {
    SetMarker(out, "marker", marker.id);
    if (is_mounted || marker.at != LocalPoint{}) {
      out.Set("marker_at", OutputNode::Pair(marker.at.right, marker.at.forward, game_.display));
    }
  }

  [[nodiscard]] OutputNode Write(const Base& base) const {
    OutputNode out = OutputNode::Map();
    if (base.shape == BaseShape::kRound) {
      SetLength(out, "diameter", base.frontage);
    } else {
      out.Set(base.shape == BaseShape::kOval ? "oval" : "size",
              OutputNode::Pair(base.frontage, base.depth, game_.display));
    }
    const bool is_mounted = base.mount && !base.markers.empty();
    if (!base.markers.empty()) SetBaseMarker(out, base.markers.front(), is_mounted);
    OutputNode second = OutputNode::Map();
    if (base.markers.size() > 1) SetBaseMarker(second, base.markers[1]);
    out.Set("second_marker", second);
    SetLength(out, "marker_size", base.marker_size);
    SetLength(out, "height", base.height, is_mounted ? std::nullopt : std::optional(Base().height));
    if (is_mounted) out.SetText("mount", kMountWords[*base.mount]);
    SetLength(out, "tab_error", base.tab_error);
    return out;
  }

  [[nodiscard]] OutputNode Write(const Unit& unit) const {
    const Unit usual;
    OutputNode out = Named(unit.name);
    if (writes_sides_) out.SetText("side", NameOf(game_, unit.owner));
    if (unit.type != usual.type) out.SetText("type", unit.type);
    if (unit.points != usual.points) out.Set("points", OutputNode::Number(unit.points.value));
    out.SetFlag("fighting", unit.fighting, usual.fighting);
    out.SetFlag("hidden", unit.hidden);
    out.SetFlag("reserve", unit.reserve);
    SetLength(out, "range", unit.range, usual.range);
    SetLength(out, "charge", unit.charge, usual.charge);
    if (unit.move) out.Set("move", Write(*unit.move));
    if (unit.control != usual.control) out.Set("control", OutputNode::Number(unit.control));
    SetName(out, "player", game_.players, unit.player);
    out.SetText("formation", unit.formation);
    if (unit.arrives) {
      OutputNode arrives = OutputNode::Map();
      SetName(arrives, "entry", game_.entry_points, unit.arrives->entry);
      arrives.Set("round", OutputNode::Number(unit.arrives->round));
      out.Set("arrives", arrives);
    }
    SetWord(out, "arrangement", kArrangementWords, unit.arrangement, usual.arrangement);
    if (unit.bases.size() == 1) {
      out.Set("base", Write(unit.bases.front()));
    } else {
      out.Set("bases", WriteAll(unit.bases));
    }
    return out;
  }

  [[nodiscard]] OutputNode Write(const Route& route) const {
    OutputNode out = OutputNode::Map();
    out.SetText("side", game_.sides[route.side].name);
    out.Set("hexes", WriteAll(route.hexes));
    out.SetText("to", game_.entry_points[route.to].name);
    return out;
  }

  [[nodiscard]] OutputNode Write(const Counter& counter) const {
    OutputNode out = Named(counter.name);
    out.SetText("side", game_.sides[counter.side].name);
    out.Set("start", Write(counter.start));
    out.SetFlag("guard", counter.guard);
    out.SetFlag("dummy", counter.dummy);
    SetName(out, "destination", game_.entry_points, counter.destination);
    out.Set("units", WriteAll(counter.units));
    return out;
  }

  [[nodiscard]] OutputNode Write(const MarchBoard& board) const {
    OutputNode out = OutputNode::Map();
    if (!board.standard) {
      OutputNode hazards = OutputNode::Map();
      OutputNode places = OutputNode::Map();
      for (const Hex& hex : board.hexes) {
        SetWord(hazards, hex.name, kHazardWords, hex.hazard, Hazard::kNone);
        if (!hex.place) continue;
        OutputNode place = OutputNode::List();
        for (const int part : {hex.place->q, hex.place->r}) place.Add(OutputNode::Number(part));
        places.Set(hex.name, place);
      }
      out.Set("routes", WriteAll(board.routes));
      out.Set("hexes", hazards);
      out.Set("places", places);
    }
    out.Set("counters", WriteAll(board.counters));
    return out;
  }

  const Game& game_;
  bool writes_sides_ = true;
};

}  // namespace

OutputNode GameToNode(const Game& game) { return GameWriter(game).WholeGame(); }
OutputNode UnitsToNode(const Game& game) { return GameWriter(game).UnitsAlone(); }

OutputNode ArmyToNode(const Game& game) { return GameWriter(game).AsArmy(); }

}  // namespace umpire::record
