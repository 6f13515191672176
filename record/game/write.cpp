#include "record/game/vocabulary.h"
#include "record/game_file.h"
#include "record/yaml/emit.h"

namespace umpire::record {
namespace {

using yaml::Out;

class GameWriter {
 public:
  explicit GameWriter(const Game& game) : game_(game) {}

  [[nodiscard]] Out WholeGame() const {
    const Game usual = BareGame(game_.table.width, game_.table.depth);
    Out out = Out::Map();
    out.SetText("title", game_.title);
    SetWord(out, "display", kDisplayWords, game_.display, usual.display);
    out.Set("table", Write(game_.table));
    Out markers = Out::Map();
    if (game_.marker_family != usual.marker_family) markers.SetText("family", game_.marker_family);
    SetLength(markers, "size", game_.marker_size, usual.marker_size);
    out.Set("markers", markers);
    Out camera = Out::Map();
    SetLength(camera, "height", game_.camera_height);
    out.Set("camera", camera);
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
    return out;
  }

  [[nodiscard]] Out UnitsAlone() const {
    Out out = Out::Map();
    out.Set("units", WriteAll(game_.units));
    return out;
  }

 private:
  template <typename Item>
  [[nodiscard]] Out WriteAll(const std::vector<Item>& items) const {
    Out list = Out::List();
    for (const Item& item : items) list.Add(Write(item));
    return list;
  }

  static Out Named(const std::string& name) {
    Out out = Out::Map();
    out.Set("name", Out::Text(name));
    return out;
  }
  template <typename Enum, std::size_t Count>
  static void SetWord(Out& out, std::string_view key, const yaml::Words<Enum, Count>& words,
                      Enum value, Enum usual) {
    if (value != usual) out.SetText(key, words[value]);
  }
  template <typename Kind>
  static void SetName(Out& out, std::string_view key, const IdVector<Kind>& things,
                      std::optional<Id<Kind>> id) {
    if (id) out.SetText(key, things[*id].name);
  }
  static void SetMarker(Out& out, std::string_view key, std::optional<MarkerId> marker) {
    if (marker) out.Set(key, Out::Number(marker->value));
  }
  void SetLength(Out& out, std::string_view key, std::optional<Millimetres> length,
                 std::optional<Millimetres> usual = {}) const {
    if (length && length != usual) out.Set(key, Out::Length(*length, game_.display));
  }
  void SetPoint(Out& out, std::string_view key, std::optional<TablePoint> point) const {
    if (point) out.Set(key, Out::Point(*point, game_.display));
  }

  [[nodiscard]] Out Write(const Outline& outline) const {
    return outline.empty() ? Out::Plain("[]") : Out::Path(outline, game_.display);
  }
  [[nodiscard]] Out Write(UnitId unit) const { return Out::Text(game_.units[unit].name); }
  [[nodiscard]] Out Write(HexId hex) const { return Out::Text(game_.march.hexes[hex].name); }

  [[nodiscard]] Out Write(const Anchor& anchor) const {
    Out out = Out::Map();
    SetMarker(out, "marker", anchor.marker);
    SetPoint(out, "at", anchor.pose.at);
    SetLength(out, "size", anchor.size, Anchor().size);
    if (anchor.pose.facing != 0_deg) out.Set("facing", Out::Number(anchor.pose.facing.value));
    return out;
  }

  [[nodiscard]] Out Write(const Table& table) const {
    Out out = Out::Map();
    out.Set("size", Out::Pair(table.width, table.depth, game_.display));
    out.Set("anchors", WriteAll(table.anchors));
    SetLength(out, "anchor_error", table.anchor_error, Table().anchor_error);
    out.Set("parking", WriteAll(table.parking));
    return out;
  }

  [[nodiscard]] Out Write(const HouseRules& rules) const {
    const HouseRules usual;
    Out out = Out::Map();
    SetLength(out, "critical_distance", rules.critical_distance);
    SetLength(out, "deployment_reach", rules.deployment_reach, usual.deployment_reach);
    SetLength(out, "tolerance", rules.tolerance, usual.tolerance);
    SetLength(out, "tidy", rules.tidy, usual.tidy);
    if (rules.fortify_after != usual.fortify_after) {
      out.Set("fortify_after", Out::Number(rules.fortify_after));
    }
    SetWord(out, "measure_moves", kMeasureWords, rules.measure_moves, usual.measure_moves);
    SetWord(out, "sequence", kSequenceWords, rules.sequence, usual.sequence);
    SetWord(out, "neutral_alignment", kAlignmentWords, rules.neutral_alignment,
            usual.neutral_alignment);
    SetWord(out, "forgotten_baton", kForgottenBatonWords, rules.forgotten_baton,
            usual.forgotten_baton);
    SetName(out, "first_player", game_.players, rules.first_player);
    out.SetFlag("premeasuring", rules.premeasuring, usual.premeasuring);
    return out;
  }

  [[nodiscard]] Out Write(const Player& player) const {
    Out out = Named(player.name);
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

  [[nodiscard]] Out Write(SideId id) const {
    const Side& side = game_.sides[id];
    Out out = Named(side.name);
    out.SetText("edge", kEdgeWords[side.edge]);
    const std::vector<Player> players = PlayersOf(id);
    if (players != std::vector{Player{.name = side.name, .owner = id}}) {
      out.Set("players", WriteAll(players));
    }
    return out;
  }

  [[nodiscard]] Out Write(NeutralId id) const {
    const Neutral& neutral = game_.neutrals[id];
    Out out = Named(neutral.name);
    if (!neutral.road) out.Set("sector", Write(neutral.sector));
    SetName(out, "road", game_.entry_points, neutral.road);
    for (const Player& player : PlayersOf(id)) {
      out.SetText("player", player.name);
      SetPoint(out, "seat", player.seat);
    }
    return out;
  }

  [[nodiscard]] Out Write(const EntryPoint& entry) const {
    Out out = Named(entry.name);
    SetPoint(out, "at", entry.at);
    SetMarker(out, "marker", entry.marker);
    SetName(out, "side", game_.sides, entry.side);
    return out;
  }

  [[nodiscard]] Out Write(const ImpactToken& token) const {
    Out out = Out::Map();
    SetMarker(out, "marker", token.marker);
    out.SetText("side", game_.sides[token.side].name);
    SetLength(out, "radius", token.radius);
    return out;
  }

  [[nodiscard]] Out Write(const Tokens& tokens) const {
    Out out = Out::Map();
    SetLength(out, "size", tokens.size, Tokens().size);
    SetMarker(out, "baton", tokens.baton);
    out.Set("impacts", WriteAll(tokens.impacts));
    return out;
  }

  static Out Write(const GoingTable& going) {
    if (going.by_type.empty()) return Out::Text(kGoingWords[going.others]);
    Out out = Out::Map();
    for (const auto& [type, rank] : going.by_type) out.SetText(type, kGoingWords[rank]);
    SetWord(out, kOtherTypes, kGoingWords, going.others, Going::kGood);
    return out;
  }

  [[nodiscard]] Out Write(const Feature& feature) const {
    Out out = Named(feature.name);
    if (feature.going) out.Set("going", Write(*feature.going));
    out.SetFlag("blocks_sight", feature.blocks_sight);
    out.SetFlag("barrier", feature.barrier);
    SetLength(out, "height", feature.height, 0_mm);
    out.Set(feature.is_line ? "line" : "outline", Write(feature.points));
    return out;
  }

  void SetBaseMarker(Out& out, const BaseMarker& marker) const {
    SetMarker(out, "marker", marker.id);
    if (marker.at != LocalPoint{}) {
      out.Set("marker_at", Out::Pair(marker.at.right, marker.at.forward, game_.display));
    }
  }

  [[nodiscard]] Out Write(const Base& base) const {
    Out out = Out::Map();
    if (base.shape == BaseShape::kRound) {
      SetLength(out, "diameter", base.frontage);
    } else {
      out.Set(base.shape == BaseShape::kOval ? "oval" : "size",
              Out::Pair(base.frontage, base.depth, game_.display));
    }
    if (!base.markers.empty()) SetBaseMarker(out, base.markers.front());
    Out second = Out::Map();
    if (base.markers.size() > 1) SetBaseMarker(second, base.markers[1]);
    out.Set("second_marker", second);
    SetLength(out, "marker_size", base.marker_size);
    SetLength(out, "height", base.height, Base().height);
    return out;
  }

  [[nodiscard]] Out Write(const Unit& unit) const {
    const Unit usual;
    Out out = Named(unit.name);
    out.SetText("side", NameOf(game_, unit.owner));
    if (unit.type != usual.type) out.SetText("type", unit.type);
    if (unit.points != usual.points) out.Set("points", Out::Number(unit.points.value));
    out.SetFlag("fighting", unit.fighting, usual.fighting);
    out.SetFlag("hidden", unit.hidden);
    out.SetFlag("reserve", unit.reserve);
    SetLength(out, "range", unit.range, usual.range);
    SetLength(out, "charge", unit.charge, usual.charge);
    SetName(out, "player", game_.players, unit.player);
    out.SetText("formation", unit.formation);
    if (unit.arrives) {
      Out arrives = Out::Map();
      SetName(arrives, "entry", game_.entry_points, unit.arrives->entry);
      arrives.Set("round", Out::Number(unit.arrives->round));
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

  [[nodiscard]] Out Write(const Route& route) const {
    Out out = Out::Map();
    out.SetText("side", game_.sides[route.side].name);
    out.Set("hexes", WriteAll(route.hexes));
    out.SetText("to", game_.entry_points[route.to].name);
    return out;
  }

  [[nodiscard]] Out Write(const Counter& counter) const {
    Out out = Named(counter.name);
    out.SetText("side", game_.sides[counter.side].name);
    out.Set("start", Write(counter.start));
    out.SetFlag("guard", counter.guard);
    out.SetFlag("dummy", counter.dummy);
    SetName(out, "destination", game_.entry_points, counter.destination);
    out.Set("units", WriteAll(counter.units));
    return out;
  }

  [[nodiscard]] Out Write(const MarchBoard& board) const {
    Out out = Out::Map();
    if (!board.standard) {
      Out hazards = Out::Map();
      Out places = Out::Map();
      for (const Hex& hex : board.hexes) {
        SetWord(hazards, hex.name, kHazardWords, hex.hazard, Hazard::kNone);
        if (!hex.place) continue;
        Out place = Out::List();
        for (const int part : {hex.place->q, hex.place->r}) place.Add(Out::Number(part));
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
};

}  // namespace

std::string GameToYaml(const Game& game) { return GameWriter(game).WholeGame().Page(); }
std::string UnitsToYaml(const Game& game) { return GameWriter(game).UnitsAlone().Page(); }

}  // namespace umpire::record
