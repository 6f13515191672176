// The pages of the guided set-up, each in a file of its own.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "overlay/setup/desk.h"
#include "session/setup/edit/edit_history.h"

namespace umpire::overlay::setup {

class CameraFeed;

// What the steps work on together. It outlives them.
struct Bench {
  Desk& desk;
  CameraFeed& feed;
  Draft draft;
  Rig rig;
  std::filesystem::path folder;     // Where the game's files go.
  std::optional<Game> kit_printed;  // The game as it was when its kit was made.
};

// An undo may change the game between any two calls, so a step checks each id that it keeps.
class SetupStep {
 public:
  explicit SetupStep(Bench& bench) : bench_(bench), game_(bench.draft.game) {}
  virtual ~SetupStep() = default;

  // Fills the room that is left in the present ImGui window.
  virtual void Draw(Window& window) = 0;
  // Called every frame, shown or not, to finish errands.
  virtual void Tend(Window& /*window*/) {}
  // Called before the game is saved or another step is shown, to finish what is half done.
  virtual void Leave() {}

 protected:
  Bench& bench_;
  Game& game_;
};

[[nodiscard]] std::unique_ptr<SetupStep> MakeTableStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakeSidesStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakeArmiesStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakeKitStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakeCameraStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakeLensStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakeTerrainStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakePlacesStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakeMarchStep(Bench& bench);
[[nodiscard]] std::unique_ptr<SetupStep> MakeRulesStep(Bench& bench);

}  // namespace umpire::overlay::setup
