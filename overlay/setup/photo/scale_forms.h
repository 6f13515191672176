// The part of the photo screen's form that says where the scale comes from, and what each end of
// the ruler is. Each function returns what the player asked for.
#pragma once

#include <optional>

#include "overlay/toolkit/file_chooser.h"
#include "session/setup/photo/photo_session.h"

namespace umpire::overlay::setup {

using PhotoRequest = std::optional<session::PhotoRequestBody>;

// The games that it may be of. `chooser` is opened for any other, and is the caller's to draw.
[[nodiscard]] PhotoRequest DrawGameChoice(const session::PhotoView& view, FileChooser& chooser);
[[nodiscard]] PhotoRequest DrawPairedGame(const session::PairedPhoto& paired);
[[nodiscard]] PhotoRequest DrawPaperFields(const session::PhotoView& view);

// These two fill in the caller's copy of a ruler that has both its ends.
void DrawEndThings(const session::PairedPhoto& paired, session::PhotoRuler& ruler);
void DrawEndHeights(session::PhotoRuler& ruler);

}  // namespace umpire::overlay::setup
