// The pages of the guided set-up, each in a file of its own.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "session/setup/setup_view.h"

namespace umpire::overlay::setup {

namespace edit = session::edit;
namespace request = session::request;

// What a page draws from, and the requests that it gives back. Its fields work on copies of the
// game's values, and a copy that has changed goes back as an edit.
struct PageContext {
  const session::SetupView& view;
  const Game& game = *view.game;
  std::vector<session::SetupRequestBody> requests;

  void Ask(session::SetupRequestBody body) { requests.push_back(std::move(body)); }
  void Edit(session::GameEdit change) { requests.emplace_back(std::move(change)); }

  // These two ask for nothing if the value is as it was.
  template <auto Field, typename Value>
  void Set(const Value& value) {
    if (value != game.*Field) Edit(edit::Set<Field>{value});
  }
  template <typename Kind>
  void Replace(const IdVector<Kind>& list, Id<Kind> id, const Kind& value) {
    if (value != list[id]) Edit(edit::Replace<Kind>{id, value});
  }
};

// A page keeps only what is on screen: a selection, a half-traced outline. The game may change
// between any two calls, so it checks each id that it keeps.
class SetupPage {
 public:
  virtual ~SetupPage() = default;

  // Fills the room that is left in the present ImGui window.
  virtual void Draw(PageContext& context) = 0;
  // Called before the game is saved or another page is shown, to finish what is half done.
  virtual void Finish(PageContext& /*context*/) {}
  // A file was dropped on the window.
  virtual void Drop(PageContext& /*context*/, const std::filesystem::path& /*file*/) {}
};

[[nodiscard]] std::unique_ptr<SetupPage> MakeTablePage();
[[nodiscard]] std::unique_ptr<SetupPage> MakeSidesPage();
[[nodiscard]] std::unique_ptr<SetupPage> MakeArmiesPage();
[[nodiscard]] std::unique_ptr<SetupPage> MakeKitPage();
[[nodiscard]] std::unique_ptr<SetupPage> MakeCameraPage();
[[nodiscard]] std::unique_ptr<SetupPage> MakeLensPage();
[[nodiscard]] std::unique_ptr<SetupPage> MakeTerrainPage();
[[nodiscard]] std::unique_ptr<SetupPage> MakePlacesPage();
[[nodiscard]] std::unique_ptr<SetupPage> MakeMarchPage();
[[nodiscard]] std::unique_ptr<SetupPage> MakeRulesPage();
// `record_video` is its tick box, which must outlive it.
[[nodiscard]] std::unique_ptr<SetupPage> MakePlayPage(bool& record_video);

}  // namespace umpire::overlay::setup
