// The options of `play` and `replay` for phones and sound.
#pragma once

#include <optional>
#include <vector>

#include "app/subcommand.h"
#include "overlay/phones/phone_server.h"
#include "session/sound_settings.h"

namespace umpire::app {

struct CompanionOptions {
  std::optional<overlay::phones::ListenAddress> phones;  // If they are served from the start.
  std::optional<int> volume;                             // These two are for this sitting alone.
  std::optional<session::Talk> talk;
};

[[nodiscard]] Parameter PhonesParameter();
[[nodiscard]] std::vector<Parameter> SoundParameters();
// Of whichever of those the command has. Throws InputError.
[[nodiscard]] CompanionOptions ReadCompanionOptions(const Arguments& arguments, bool has_sound);

// `typed` is [ADDRESS:]PORT. Throws InputError if it is not, or there is no network to default to.
[[nodiscard]] overlay::phones::ListenAddress ParseListenAddress(const std::string& typed);

}  // namespace umpire::app
