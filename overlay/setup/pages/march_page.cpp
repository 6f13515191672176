#include <algorithm>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/march_edits.h"

namespace umpire::overlay::setup {
namespace {

class MarchStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  // What a counter holds is secret, so it is covered again.
  void Leave() override { shown_ = kNeither; }

  void Draw(Window& /*window*/) override {
    const bool uncovered = shown_ != kNeither && !game_.march.counters.empty();
    {
      const Panel panel("Counters", {uncovered ? -FormWidth() : 0, 0});
      DrawSwitch();
      if (uncovered && shown_ != kNeither) DrawCounters({shown_});
    }
    if (!uncovered || shown_ == kNeither) return;
    ImGui::SameLine();
    const Panel panel("Units");
    DrawUnits({shown_});
  }

 private:
  static constexpr std::size_t kNeither = 2;

  void DrawSwitch() {
    bool marching = !game_.march.counters.empty();
    if (Checkbox("Begin with an approach march", marching)) {
      refusal_.clear();
      shown_ = kNeither;
      try {
        marching ? StartMarch(game_) : StopMarch(game_);
      } catch (const InputError& error) {
        refusal_ = error.what();
      }
    }
    if (!refusal_.empty()) Banner(Tone::kWarning, refusal_);
    if (game_.march.counters.empty()) {
      return Hint(
          "Optional. Before the battle, counters that stand for groups of units race along roads "
          "of hexes to the entry points. Whoever arrives first deploys further in.");
    }
    Hint("What each counter holds is secret. Let the other side look away while you show yours.");
    Segments("Show", shown_, {game_.sides.front().name, game_.sides.back().name, "Neither"});
  }

  [[nodiscard]] std::vector<CounterId> CountersOf(SideId side) const {
    std::vector<CounterId> counters = game_.march.counters.Ids();
    std::erase_if(counters, [&](CounterId id) { return game_.march.counters[id].side != side; });
    return counters;
  }

  void DrawCounters(SideId side) {
    std::optional<CounterId> gone;
    if (const Grid grid("Counters", {{"Counter"},
                                     {"Start", 72},
                                     {"Guard", 40},
                                     {"Makes for", 150},
                                     {"Holds", 64},
                                     {"", 32}});
        grid) {
      for (const CounterId counter : CountersOf(side)) {
        if (DrawCounter(counter)) gone = counter;
      }
    }
    if (gone) RemoveCounter(game_, *gone);
    const bool has_road = !StartHexes(game_, side).empty();
    if (Button("Add a counter", {.disabled_because = has_road ? "" : "This side has no road."})) {
      AddCounter(game_, side);
    }
    Hint(
        "A counter with no units is a dummy: a side may have one for every four real ones. Each "
        "start hex has one advanced guard, which goes first and declares where it is going.");
  }

  // Returns whether its × was pressed.
  bool DrawCounter(CounterId id) {
    const WithId row(id.index);
    Counter& counter = game_.march.counters[id];
    ImGui::TableNextColumn();
    NameField("##Counter's name", counter.name, [&] { return NamesOf(game_.march.counters); });
    ImGui::TableNextColumn();
    std::optional<HexId> start = counter.start;
    if (IdChoice("##Start", start, game_.march.hexes, StartHexes(game_, counter.side))) {
      SetStart(game_, id, *start);
    }
    ImGui::TableNextColumn();
    if (bool guard = counter.guard; Checkbox("##Guard", guard)) MakeGuard(game_, id);
    ImGui::TableNextColumn();
    if (counter.guard) {
      IdChoice("##Makes for", counter.destination, game_.entry_points,
               Destinations(game_, counter));
    }
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    Text(counter.dummy ? "dummy" : Counted(counter.units.size(), "unit"), colour::kMuted);
    ImGui::TableNextColumn();
    return RemoveButton();
  }

  void DrawUnits(SideId side) {
    SectionHeading("Who marches with whom");
    const std::vector<CounterId> counters = CountersOf(side);
    for (const UnitId unit : UnitsOf(game_, side)) {
      const WithId row(unit.index);
      std::optional<CounterId> counter = CounterHolding(game_, unit);
      if (IdChoice(SafeLabel(game_.units[unit].name), counter, game_.march.counters, counters,
                   "Does not march")) {
        PutInCounter(game_, unit, counter);
      }
    }
  }

  std::size_t shown_ = kNeither;
  std::string refusal_;
};

}  // namespace

std::unique_ptr<SetupStep> MakeMarchStep(Bench& bench) {
  return std::make_unique<MarchStep>(bench);
}

}  // namespace umpire::overlay::setup
