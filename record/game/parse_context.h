// What the readers of a game file's sections share.
#pragma once

#include <filesystem>
#include <map>

#include "record/yaml/names.h"
#include "rules/game/model/game.h"

namespace umpire::record {

// Gives each marker of the family to one thing at most.
class MarkerClaims {
 public:
  MarkerClaims() = default;
  explicit MarkerClaims(std::string family) : family_(std::move(family)) {}

  void ClaimKitAnchors(const Table& table);
  // `holder` completes "marker 20 is already on ...".
  std::optional<MarkerId> Claim(const yaml::Value& value, const std::string& holder);
  [[nodiscard]] MarkerId Highest() const {
    return holders_.empty() ? MarkerId{} : holders_.rbegin()->first;
  }

 private:
  std::string family_;  // Empty if the file's is unknown, and then any number will do.
  std::map<MarkerId, std::string> holders_;
};

// A type of unit, and where the file first names it.
using UnitTypeMentions = std::map<std::string, yaml::Value>;

// The game so far. After a fault it holds stand-ins, but every id in it is in range.
struct GameParseContext {
  Diagnostics& diagnostics;
  Game game;
  bool table_is_sound = false;
  bool family_is_given = false;
  bool is_army = false;  // Its units name no side.
  MarkerClaims markers;
  yaml::Names<Side> sides{"side"};
  yaml::NameList owners{"side or neutral"};  // The sides, and then the neutrals.
  yaml::Names<Player> players{"player"};
  yaml::Names<EntryPoint> entries{"entry point"};
  yaml::Names<Unit> units{"unit"};
  UnitTypeMentions unit_types, going_types;
  std::filesystem::path file;  // A rule set's path starts from its folder.
  WarningSink warn;
  bool names_a_set = false;
};

// Leaves `field` as it is, at its default, unless a value was read.
template <typename Field>
void SetIfGiven(Field& field, std::optional<Field> read) {
  if (read) field = std::move(*read);
}

}  // namespace umpire::record
