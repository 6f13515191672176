// The dialogs for the sound and for the phones.
#pragma once

#include <functional>
#include <memory>

#include "overlay/match/match_context.h"
#include "overlay/phones/phone_server.h"
#include "overlay/voice/voice.h"

namespace umpire::overlay {

// Each returns whether it is done with.
[[nodiscard]] bool DrawSoundDialog(Voice& voice);

class PhonesDialog {
 public:
  // `start` throws InputError if it cannot serve. `server` is null until it is asked for.
  PhonesDialog(std::function<std::shared_ptr<phones::PhoneServer>()> start,
               std::shared_ptr<phones::PhoneServer> server)
      : start_(std::move(start)), server_(std::move(server)) {}

  [[nodiscard]] bool Draw(const MatchContext& context);
  [[nodiscard]] std::vector<PlayerId> SeatsTaken() const;

 private:
  void DrawServing(const MatchContext& context);

  std::function<std::shared_ptr<phones::PhoneServer>()> start_;
  std::shared_ptr<phones::PhoneServer> server_;
  std::string error_;
};

}  // namespace umpire::overlay
