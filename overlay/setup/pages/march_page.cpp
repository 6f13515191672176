#include <algorithm>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "rules/game/march/counters.h"
#include "rules/vocabulary/words.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/march_edits.h"

namespace umpire::overlay::setup {
namespace {

std::vector<CounterId> CountersOf(const Game& game, SideId side) {
  std::vector<CounterId> counters = game.march.counters.Ids();
  std::erase_if(counters, [&](CounterId id) { return game.march.counters[id].side != side; });
  return counters;
}

void DrawCounterRow(PageContext& context, CounterId id) {
  const WithId row(id.index);
  const Game& game = context.game;
  Counter counter = game.march.counters[id];
  ImGui::TableNextColumn();
  NameField("##Counter's name", counter.name,
            [&] { return session::NamesOf(game.march.counters); });
  ImGui::TableNextColumn();
  std::optional<HexId> start = counter.start;
  if (IdChoice("##Start", start, game.march.hexes, session::StartHexes(game, counter.side))) {
    context.Edit(edit::SetStart{id, *start});
  }
  ImGui::TableNextColumn();
  if (bool guard = counter.guard; Checkbox("##Guard", guard)) context.Edit(edit::MakeGuard{id});
  ImGui::TableNextColumn();
  if (counter.guard) {
    IdChoice("##Makes for", counter.destination, game.entry_points,
             session::Destinations(game, counter));
  }
  context.Replace(game.march.counters, id, counter);
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  Text(counter.dummy ? "dummy" : CountInWords(counter.units.size(), "unit"), colour::kMuted);
  ImGui::TableNextColumn();
  if (RemoveButton()) context.Edit(edit::Remove<Counter>{id});
}

void DrawCounters(PageContext& context, SideId side) {
  if (const Grid grid(
          "Counters",
          {{"Counter"}, {"Start", 72}, {"Guard", 40}, {"Makes for", 150}, {"Holds", 64}, {"", 32}});
      grid) {
    for (const CounterId counter : CountersOf(context.game, side)) DrawCounterRow(context, counter);
  }
  const bool has_road = !session::StartHexes(context.game, side).empty();
  if (Button("Add a counter", {.disabled_because = has_road ? "" : "This side has no road."})) {
    context.Edit(edit::AddCounter{side});
  }
  Hint(
      "A counter with no units is a dummy: a side may have one for every four real ones. Each "
      "start hex has one advanced guard, which goes first and declares where it is going.");
}

void DrawMarchingUnits(PageContext& context, SideId side) {
  const Game& game = context.game;
  SectionHeading("Who marches with whom");
  const std::vector<CounterId> counters = CountersOf(game, side);
  for (const UnitId unit : session::UnitsOf(game, side)) {
    const WithId row(unit.index);
    std::optional<CounterId> counter = march::CounterOf(game, unit);
    if (IdChoice(SafeLabel(game.units[unit].name), counter, game.march.counters, counters,
                 "Does not march")) {
      context.Edit(edit::PutInCounter{unit, counter});
    }
  }
}

class MarchPage : public SetupPage {
 public:
  // What a counter holds is secret, so it is covered again.
  void Finish(PageContext& /*context*/) override { shown_ = kNeither; }

  void Draw(PageContext& context) override {
    if (context.game.march.counters.empty()) shown_ = kNeither;
    const bool uncovered = shown_ != kNeither;
    const SideId side{shown_};
    {
      const Panel panel("Counters", {uncovered ? -FormWidth() : 0, 0});
      DrawSwitch(context);
      if (uncovered) DrawCounters(context, side);
    }
    if (!uncovered) return;
    ImGui::SameLine();
    const Panel panel("Units");
    DrawMarchingUnits(context, side);
  }

 private:
  static constexpr std::size_t kNeither = 2;

  void DrawSwitch(PageContext& context) {
    const Game& game = context.game;
    const bool marching = !game.march.counters.empty();
    if (bool used = marching; Checkbox("Begin with an approach march", used)) {
      context.Edit(edit::UseMarch{used});
    }
    if (!marching) {
      return Hint(
          "Optional. Before the battle, counters that stand for groups of units race along roads "
          "of hexes to the entry points. Whoever arrives first deploys further in.");
    }
    Hint("What each counter holds is secret. Let the other side look away while you show yours.");
    SegmentedControl("Show", shown_, {game.sides.front().name, game.sides.back().name, "Neither"});
  }

  std::size_t shown_ = kNeither;
};

}  // namespace

std::unique_ptr<SetupPage> MakeMarchPage() { return std::make_unique<MarchPage>(); }

}  // namespace umpire::overlay::setup
