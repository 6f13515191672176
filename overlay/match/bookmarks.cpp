#include "overlay/match/bookmarks.h"

#include <utility>

#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::overlay {

void AddBookmark(const MatchContext& context) {
  context.Ask(request::AddBookmark{std::exchange(context.work.bookmark_note, {})});
  context.work.tab = SideTab::kBookmarks;
}

void DrawBookmarks(const MatchContext& context) {
  TextField("##Note", context.work.bookmark_note, "A note for this moment");
  const bool entered = ImGui::IsItemDeactivated() && Pressed(Key::kEnter);
  if (Button("Add bookmark",
             {.disabled_because = context.view.read_only_because, .key = "Ctrl+B", .width = -1}) ||
      entered)
    AddBookmark(context);
  if (context.view.bookmarks.empty()) Hint("There are no bookmarks yet.");
  for (const session::BookmarkView& bookmark : context.view.bookmarks) {
    const WithId id(bookmark.id);
    ImGui::Separator();
    if (Button(FormatClock(bookmark.time),
               {.disabled_because = context.InReplay() ? "" : "A replay can go there."})) {
      context.Ask(request::Seek{bookmark.time});
    }
    ImGui::SameLine();
    if (Button("×", {.disabled_because = context.view.read_only_because,
                     .tooltip = "Delete this bookmark"})) {
      context.Ask(request::RemoveBookmark{bookmark.id});
    }
    ImGui::SameLine();
    Paragraph(bookmark.note);
  }
}

}  // namespace umpire::overlay
