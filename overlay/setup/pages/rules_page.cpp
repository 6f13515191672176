#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "record/limits.h"
#include "rules/vocabulary/lengths.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::overlay::setup {
namespace {

void DrawDistanceRules(const Game& game, HouseRules& rules) {
  SectionHeading("Critical Distance");
  Text(FormatLength(CriticalDistance(game), game.display), colour::kText, Font::kTitle);
  Paragraph("The longest move, and how near a unit may come to an enemy before it must stop.");
  OptionalLengthField("Set it to", rules.critical_distance, game.display, 1_mm);
  Hint(
      "Left empty, it is the longest range of any unit, or a tenth of the table's two sides "
      "added together if that is more.");

  SectionHeading("Measuring");
  LengthField("Tolerance", rules.tolerance, game.display);
  Tooltip("A limit is broken only when it is passed by more than this.");
  LengthField("Tidying", rules.tidy, game.display);
  Tooltip("A unit may be nudged this far in a round, out of turn, without a fault.");
  EnumSegments("Measure moves by", rules.measure_moves, {"The centre", "The furthest point"});
  LengthField("Deployment reach", rules.deployment_reach, game.display, 1_mm);
  Tooltip("How far to either side of its entry point a unit may deploy.");
  NumberField("Turns to fortify", rules.fortify_after, 0, record::limit::kRounds);
  Tooltip("How long a unit must be unopposed before it may have hasty fortifications.");
  Checkbox("Show distances before a move is made", rules.premeasuring);
}

void DrawRuleSet(const Game& game, HouseRules& rules) {
  SectionHeading("Measuring");
  LengthField("Tolerance", rules.tolerance, game.display);
  Tooltip("A limit is broken only when it is passed by more than this.");
  Checkbox("Show distances before a move is made", rules.premeasuring);
  SectionHeading("The rule set " + rules.set->title);
  Paragraph(rules.set->text, colour::kMuted, Font::kSmall);
}

void DrawTurnRules(PageContext& context, HouseRules& rules, std::optional<MarkerId>& baton) {
  const Game& game = context.game;
  SectionHeading("Taking turns");
  if (!rules.set || rules.set->turns != TurnOrder::kFree)
    EnumSegments("Sequence", rules.sequence, {rules.set ? "In turns" : "Pass a baton", "Free"});
  if (rules.sequence == Sequence::kFree) {
    Hint("Each move is judged by itself. This suits casual play, and a video with no baton.");
  } else {
    Hint("The game starts when the baton is put down at the first player's seat.");
    IdChoice("First player", rules.first_player, game.players, session::BatonPlayers(game),
             "The first of " + game.sides.front().name);
    if (!rules.set)
      EnumSegments("If it is forgotten", rules.forgotten_baton, {"Ask", "Assume the pass"});
    if (baton) MarkerField("The baton's marker", game, *baton);
    if (!baton && Button("Give the baton a marker")) context.Edit(edit::AddBaton{});
  }
  if (game.neutrals.empty()) return;
  EnumSegments("Neutrals join by", rules.neutral_alignment, {"Dice", "Diplomacy"});
}

void DrawImpactTokens(PageContext& context, std::vector<ImpactToken>& tokens) {
  const Game& game = context.game;
  SectionHeading("Impact tokens");
  Hint("A side puts its token down where its fire lands.");
  std::optional<std::size_t> gone;
  if (const Grid grid("Tokens", {{"Side"}, {"Radius", 110}, {"Marker", 60}, {"", 32}}); grid) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const WithId row(i);
      ImGui::TableNextColumn();
      std::optional<SideId> side = tokens[i].side;
      if (IdChoice("##Side", side, game.sides, game.sides.Ids())) tokens[i].side = *side;
      ImGui::TableNextColumn();
      LengthField("##Radius", tokens[i].radius, game.display);
      ImGui::TableNextColumn();
      MarkerField("##Token's marker", game, tokens[i].marker);
      ImGui::TableNextColumn();
      if (RemoveButton()) gone = i;
    }
  }
  if (gone) session::EraseAt(tokens, *gone);
  if (Button("Add a token")) context.Edit(edit::AddImpactToken{});
}

class RulesPage : public SetupPage {
 public:
  void Draw(PageContext& context) override {
    HouseRules rules = context.game.rules;
    Tokens tokens = context.game.tokens;
    {
      const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
      const Panel panel("Distances", {width, 0});
      rules.set ? DrawRuleSet(context.game, rules) : DrawDistanceRules(context.game, rules);
    }
    ImGui::SameLine();
    const Panel panel("Turns");
    DrawTurnRules(context, rules, tokens.baton);
    Checkbox("Every foul is only advice", rules.advice_only);
    if (!rules.set) DrawImpactTokens(context, tokens.impacts);
    context.Set<&Game::rules>(rules);
    context.Set<&Game::tokens>(tokens);
  }
};

}  // namespace

std::unique_ptr<SetupPage> MakeRulesPage() { return std::make_unique<RulesPage>(); }

}  // namespace umpire::overlay::setup
