#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "record/limits.h"
#include "rules/vocabulary/lengths.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::overlay::setup {
namespace {

class RulesStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  void Draw(Window& /*window*/) override {
    {
      const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
      const Panel panel("Distances", {width, 0});
      DrawCriticalDistance();
      DrawMeasuring();
    }
    ImGui::SameLine();
    const Panel panel("Turns");
    DrawSequence();
    DrawFire();
  }

 private:
  void DrawCriticalDistance() {
    SectionHeading("Critical Distance");
    Text(FormatLength(CriticalDistance(game_), game_.display), colour::kText, Font::kTitle);
    Paragraph("The longest move, and how near a unit may come to an enemy before it must stop.");
    OptionalLengthField("Set it to", rules_.critical_distance, game_.display, 1_mm);
    Hint(
        "Left empty, it is the longest range of any unit, or a tenth of the table's two sides "
        "added together if that is more.");
  }

  void DrawMeasuring() {
    SectionHeading("Measuring");
    LengthField("Tolerance", rules_.tolerance, game_.display);
    Tooltip("A limit is broken only when it is passed by more than this.");
    LengthField("Tidying", rules_.tidy, game_.display);
    Tooltip("A unit may be nudged this far in a round, out of turn, without a fault.");
    EnumSegments("Measure moves by", rules_.measure_moves, {"The centre", "The furthest point"});
    LengthField("Deployment reach", rules_.deployment_reach, game_.display, 1_mm);
    Tooltip("How far to either side of its entry point a unit may deploy.");
    NumberField("Turns to fortify", rules_.fortify_after, 0, record::limit::kRounds);
    Tooltip("How long a unit must be unopposed before it may have hasty fortifications.");
    Checkbox("Show distances before a move is made", rules_.premeasuring);
  }

  void DrawSequence() {
    SectionHeading("Taking turns");
    EnumSegments("Sequence", rules_.sequence, {"Pass a baton", "Free"});
    if (rules_.sequence == Sequence::kFree) {
      Hint("Each move is judged by itself. This suits casual play, and a video with no baton.");
    } else {
      Hint("The game starts when the baton is put down at the first player's seat.");
      IdChoice("First player", rules_.first_player, game_.players, BatonPlayers(game_),
               "The first of " + game_.sides.front().name);
      EnumSegments("If it is forgotten", rules_.forgotten_baton, {"Ask", "Assume the pass"});
      DrawBatonMarker();
    }
    if (game_.neutrals.empty()) return;
    EnumSegments("Neutrals join by", rules_.neutral_alignment, {"Dice", "Diplomacy"});
  }

  void DrawBatonMarker() {
    std::optional<MarkerId>& baton = game_.tokens.baton;
    if (baton) return MarkerField("The baton's marker", game_, *baton);
    if (Button("Give the baton a marker")) baton = FindFreeMarker(game_, kFirstTokenMarker);
  }

  void DrawFire() {
    SectionHeading("Impact tokens");
    Hint("A side puts its token down where its fire lands.");
    std::vector<ImpactToken>& tokens = game_.tokens.impacts;
    std::optional<std::size_t> gone;
    if (const Grid grid("Tokens", {{"Side"}, {"Radius", 110}, {"Marker", 60}, {"", 32}}); grid) {
      for (std::size_t i = 0; i < tokens.size(); ++i) {
        const WithId row(i);
        ImGui::TableNextColumn();
        std::optional<SideId> side = tokens[i].side;
        if (IdChoice("##Side", side, game_.sides, game_.sides.Ids())) tokens[i].side = *side;
        ImGui::TableNextColumn();
        LengthField("##Radius", tokens[i].radius, game_.display);
        ImGui::TableNextColumn();
        MarkerField("##Token's marker", game_, tokens[i].marker);
        ImGui::TableNextColumn();
        if (RemoveButton()) gone = i;
      }
    }
    if (gone) EraseAt(tokens, *gone);
    if (!Button("Add a token")) return;
    if (const std::optional<MarkerId> marker = FindFreeMarker(game_, kFirstTokenMarker)) {
      tokens.push_back({*marker, SideId{tokens.size() % 2}, 60_mm});
    }
  }

  HouseRules& rules_ = game_.rules;
};

}  // namespace

std::unique_ptr<SetupStep> MakeRulesStep(Bench& bench) {
  return std::make_unique<RulesStep>(bench);
}

}  // namespace umpire::overlay::setup
