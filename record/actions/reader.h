#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "record/yaml/names.h"
#include "rules/game/model/action.h"

namespace umpire::record {

// Reads each kind of action from the value of its key. After a fault, what it returns must not be
// used.
class ActionReader {
 public:
  explicit ActionReader(const Game& game);

  // The word of every action, in the order of Action's alternatives.
  [[nodiscard]] static const std::vector<std::string_view>& Words();
  [[nodiscard]] Action Read(std::string_view word, const yaml::Value& value) const;

 private:
  void Fill(action::Place& place, const yaml::Value& value) const;
  static void Fill(action::Start& start, const yaml::Value& value);
  void Fill(action::Move& move, const yaml::Value& value) const;
  void Fill(action::Pass& pass, const yaml::Value& value) const;
  static void Fill(action::Next& next, const yaml::Value& value);
  void Fill(action::Contest& contest, const yaml::Value& value) const;
  void Fill(action::Argue& argue, const yaml::Value& value) const;
  void Fill(action::Trouble& trouble, const yaml::Value& value) const;
  void Fill(action::Nominate& nominate, const yaml::Value& value) const;
  void Fill(action::Arrive& arrive, const yaml::Value& value) const;
  void Fill(action::Deploy& deploy, const yaml::Value& value) const;
  void Fill(action::Divert& divert, const yaml::Value& value) const;
  void Fill(action::March& march, const yaml::Value& value) const;
  static void Fill(action::NeutralEntry& entry, const yaml::Value& value);
  static void Fill(action::AlignNeutrals& align, const yaml::Value& value);
  void Fill(action::Treaty& treaty, const yaml::Value& value) const;
  void Fill(action::Fire& fire, const yaml::Value& value) const;
  void Fill(action::Melee& melee, const yaml::Value& value) const;
  void Fill(action::Retire& retire, const yaml::Value& value) const;
  void Fill(action::Remove& remove, const yaml::Value& value) const;
  void Fill(action::End& end, const yaml::Value& value) const;

  // Reads `unit`, the key `where` with `facing`, or `bases`; `assumed`; and `plus_minus_mm`.
  template <typename PlacingAction>
  void FillPlacement(PlacingAction& placing, const yaml::Fields& fields,
                     std::string_view where) const;
  [[nodiscard]] std::vector<UnitId> ReadUnits(const yaml::Value& value) const;
  [[nodiscard]] std::vector<std::size_t> ReadBaseNumbers(const yaml::Value& value,
                                                         std::optional<UnitId> unit) const;
  [[nodiscard]] action::Casualty ReadCasualty(const yaml::Value& value) const;

  const Game& game_;
  yaml::Names<Side> sides_;
  yaml::Names<Neutral> neutrals_;
  yaml::Names<Player> players_;
  yaml::Names<Unit> units_;
  yaml::Names<EntryPoint> entries_;
  yaml::Names<Counter> counters_;
};

// For an action that takes no values: `- start`, `- start:` and `- start: true` are all the same.
void RequireNoValue(const yaml::Value& value);

}  // namespace umpire::record
