#include "app/match_window.h"

#include <fmt/core.h>

#include "app/sample_files.h"
#include "app/setup_host.h"
#include "app/subcommand.h"
#include "overlay/phones/qr_code.h"
#include "overlay/setup/photo/photo_screen.h"
#include "overlay/toolkit/job.h"
#include "platform/desktop.h"
#include "platform/files.h"
#include "platform/process.h"
#include "record/words.h"

namespace umpire::app {

namespace {

using overlay::phones::PhoneServer;
using SharedSession = std::shared_ptr<session::Session>;

// Play by baton touches no key, so the desktop would think that nobody is there.
std::shared_ptr<std::jthread> StayAwakeFor(session::Session& session) {
  if (session.SnapshotFor(session::kSharedScreen).view.kind != session::SessionKind::kLive)
    return nullptr;
  return std::make_shared<std::jthread>(platform::StayAwake("A game is being followed"));
}

std::shared_ptr<overlay::Voice> VoiceFor(const SharedSession& session,
                                         const CompanionOptions& options) {
  const std::filesystem::path file = platform::ConfigFolder() / "sound.json";
  const session::SoundSettings kept = session::ReadSoundSettings(file);
  return std::make_shared<overlay::Voice>(
      session, overlay::SystemSpeech{platform::RecordSpeech, platform::SayAloud}, file,
      session::SoundSettings{options.volume.value_or(kept.volume),
                             options.talk.value_or(kept.talk)});
}

std::shared_ptr<PhoneServer> ServePhones(const SharedSession& session,
                                         const CompanionOptions& options) {
  auto server = std::make_shared<PhoneServer>(
      session, options.phones ? *options.phones : ParseListenAddress("0"));
  fmt::print(stderr, "Open this on each phone:\n{}\n", server->Url());
  if (platform::ErrorsGoToTerminal())
    fmt::print(stderr, "{}", overlay::phones::QrCodeForTerminal(server->Url()));
  return server;
}

void FreeSeatByName(const Game& game, PhoneServer& server, const std::string& line) {
  for (const PlayerId player : game.players.Ids()) {
    if (record::NameKey(line) != record::NameKey("free " + game.players[player].name)) continue;
    server.FreeSeat(player);
    return fmt::print(stderr, "The seat of {} is free.\n", game.players[player].name);
  }
  Warn("To free a seat, type `free` and the player's name.");
}

// The terminal stands in for the window: it shows the messages, and frees seats.
void ServeWithNoWindow(const SharedSession& session, const CompanionOptions& options) {
  {
    const auto awake = StayAwakeFor(*session);
    const auto voice = VoiceFor(session, options);
    const auto server = ServePhones(session, options);
    fmt::print(stderr, "Type `free NAME` to free a player's seat. Ctrl-C ends.\n");
    std::size_t last_message = 0;
    for (std::string trouble; !platform::Interrupted();) {
      const std::optional<std::string> line = platform::TypedLine(0.25_s);
      const session::View view = session->SnapshotFor(session::kSharedScreen).view;
      if (line) FreeSeatByName(view.situation->game, *server, *line);
      if (view.source_status != std::exchange(trouble, view.source_status) && !trouble.empty())
        Warn(trouble);
      for (const session::Message& message : view.messages) {
        if (message.id > last_message) Warn(message.text);
        last_message = std::max(last_message, message.id);
      }
    }
  }
  session->Close();
}

}  // namespace

std::unique_ptr<overlay::Screen> MatchScreenFor(std::unique_ptr<session::Session> session,
                                                MatchScreenOptions options,
                                                const CompanionOptions& companions) {
  // Closing a session waits for its camera and its disk work. If rulings were lost, the window
  // ends by throwing that.
  const auto close = [awake = StayAwakeFor(*session)](session::Session* done) {
    overlay::RunInBackground([done, awake] { std::unique_ptr<session::Session>(done)->Close(); });
  };
  const SharedSession running(session.release(), close);
  options.show_document = platform::OpenInViewer;
  options.open_photo = [](const std::filesystem::path& file, const Game& game,
                          const std::function<void()>& back) {
    return overlay::setup::MakePhotoScreen(
        TheSetupHost(), {.file = file, .game = std::make_shared<const Game>(game)},
        [back](overlay::Window&, const session::NextScreen&) { back(); });
  };
  options.voice = VoiceFor(running, companions);
  options.serve_phones = [running, companions] { return ServePhones(running, companions); };
  if (companions.phones) options.phones = options.serve_phones();
  return overlay::MakeMatchScreen(running, std::move(options));
}

void ShowMatch(const std::function<std::unique_ptr<session::Session>()>& start,
               MatchScreenOptions options, const CompanionOptions& companions) {
  if (!companions.phones) overlay::RequireDisplay();
  const bool has_display = overlay::HasDisplay();
  std::unique_ptr<session::Session> session = start();
  const std::string read_only = session->SnapshotFor(session::kSharedScreen).view.read_only_because;
  if (!read_only.empty()) Warn(read_only);
  platform::CatchInterrupts();
  if (!has_display) return ServeWithNoWindow(std::move(session), companions);
  overlay::Window window("Umpire");
  window.Run(MatchScreenFor(std::move(session), std::move(options), companions),
             platform::Interrupted);
}

session::PlayOptions DemoOptions() {
  const std::filesystem::path folder = DemoFolder();
  return {.match = {.game = folder / "game.yaml", .seed = 1},
          .cameras = {(folder / "game.mp4").string()}};
}

}  // namespace umpire::app
