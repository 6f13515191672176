#include "overlay/match/companion_dialogs.h"

#include "overlay/phones/qr_code.h"
#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/job.h"
#include "overlay/toolkit/widgets.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/words.h"

namespace umpire::overlay {
namespace {

void DrawQrCode(const std::string& text) {
  const phones::QrModules modules = phones::QrCodeOf(text);
  const auto count = static_cast<float>(modules.size());
  const float cell = std::floor(Px(330) / count);
  const ImVec2 corner(std::floor(ImGui::GetCursorScreenPos().x),
                      std::floor(ImGui::GetCursorScreenPos().y));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + ImVec2(count, count) * cell, IM_COL32_WHITE);
  for (std::size_t y = 0; y < modules.size(); ++y) {
    for (std::size_t x = 0; x < modules.size(); ++x) {
      const ImVec2 at = corner + ImVec2(static_cast<float>(x), static_cast<float>(y)) * cell;
      if (modules[y][x]) list.AddRectFilled(at, at + ImVec2(cell, cell), IM_COL32_BLACK);
    }
  }
  ImGui::Dummy(ImVec2(count, count) * cell);
  AnnotateItem(AnnotationKind::kText, "QR code");
}

}  // namespace

bool DrawSoundDialog(Voice& voice) {
  constexpr std::array kAbout{
      "No sound at all.",
      "A tick for each move, and sounds for a foul, a close call and a lost camera.",
      "The sounds, and each foul is spoken, remedy first.",
      "The sounds, the fouls, each new phase, and whose turn it is."};
  const Dialog dialog("Sound", {Px(520), 0});
  session::SoundSettings settings = voice.Settings();
  auto talk = static_cast<std::size_t>(settings.talk);
  SegmentedControl("How much", talk, {"Silent", "Sounds", "Fouls", "Everything"});
  settings.talk = static_cast<session::Talk>(talk);
  Hint(kAbout.at(talk));
  FieldLabel("Volume");
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::SliderInt("##Volume", &settings.volume, 0, 100, "%d", ImGuiSliderFlags_NoInput);
  AnnotateItem(AnnotationKind::kControl, "Volume");
  if (settings != voice.Settings()) voice.Change(settings);
  return Button("Close", {.key = "Esc"});
}

std::vector<PlayerId> PhonesDialog::SeatsTaken() const {
  return server_ ? server_->SeatsTaken() : std::vector<PlayerId>();
}

bool PhonesDialog::Draw(const MatchContext& context) {
  const Dialog dialog("Phones", {Px(server_ ? 760 : 520), 0});
  if (server_) {
    DrawServing(context);
  } else {
    Paragraph(
        "Players can follow the game, measure and give orders on their own phones, with no app. "
        "The phones must be on this computer's network.");
    if (!error_.empty()) Banner(Tone::kError, error_);
    try {
      if (Button("Let phones join", {.primary = true})) server_ = start_();
    } catch (const InputError& refusal) {
      error_ = refusal.what();
    }
  }
  ImGui::SameLine();
  return Button("Close", {.key = "Esc"});
}

void PhonesDialog::DrawServing(const MatchContext& context) {
  DrawQrCode(server_->Url());
  ImGui::SameLine(0, Px(18));
  ImGui::BeginChild("Seats", {0, ImGui::GetItemRectSize().y});
  Paragraph("Scan this with a phone's camera, and pick a player.");
  Hint(CountInWords(server_->OpenPages(), "phone") +
       " connected. Anyone with this code can watch, or take a free seat.");
  const std::vector<PlayerId> taken = SeatsTaken();
  for (const PlayerId player : context.game.players.Ids()) {
    const WithId id(player.index);
    FieldLabel(SafeLabel(context.game.players[player].name));
    if (std::ranges::count(taken, player) == 0) {
      Text("no phone", colour::kMuted);
    } else if (Button("Free the seat")) {
      server_->FreeSeat(player);
    }
  }
  ImGui::EndChild();
  Hint(server_->Url());
  if (Button("Stop serving")) RunInBackground([stopping = std::move(server_)] {});
}

}  // namespace umpire::overlay
