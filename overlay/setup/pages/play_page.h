#pragma once

#include "overlay/frame/file_chooser.h"
#include "overlay/frame/table_canvas.h"
#include "overlay/setup/keeper.h"
#include "overlay/setup/pages/page.h"

namespace umpire::overlay::setup {

// The last page: the whole game at a glance, whatever is amiss, and where it will be saved.
class PlayStep : public SetupStep {
 public:
  PlayStep(Bench& bench, Keeper& keeper) : SetupStep(bench), keeper_(keeper) {}

  void Tend(Window& window) override { starting_.Finish(window); }
  void Draw(Window& window) override;

  // Saves the game, and begins a match of it.
  void Play();
  [[nodiscard]] bool IsStarting() const { return starting_.Busy() || has_started_; }

 private:
  void DrawSummary() const;
  void DrawFile();
  void DrawTroubles();

  Keeper& keeper_;
  bool record_ = false, has_started_ = false;
  Errand starting_;
  FileChooser chooser_;
  TableCanvas canvas_;
};

}  // namespace umpire::overlay::setup
