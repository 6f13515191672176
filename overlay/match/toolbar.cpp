#include "overlay/match/toolbar.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

#include "overlay/match/bookmarks.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay {
namespace {

bool KeyPressedFor(const UiCommand& command) {
  const std::string& key = command.key;
  if (key.empty() || !command.disabled_because.empty()) return false;
  const auto last = static_cast<char>(std::tolower(key.back()));
  if (key.size() == 1) return Pressed(last);
  if (key == "F5" || key == "F6") return Pressed(key == "F5" ? Key::kF5 : Key::kF6);
  return key == "Del" ? Pressed(Key::kDelete) : PressedWithControl(last);
}

// Runs the first command whose key was pressed.
bool RunByKey(const std::vector<CommandGroup>& groups) {
  for (const CommandGroup& group : groups) {
    const auto pressed = std::ranges::find_if(group.commands, KeyPressedFor);
    if (pressed == group.commands.end()) continue;
    pressed->run();
    return true;
  }
  return false;
}

// Returns whether it is done with.
bool DrawActionList(const MatchContext& context, const std::vector<CommandGroup>& groups) {
  const std::optional<StepNumber> before =
      context.work.insert_before ? context.work.insert_before : context.now.upcoming;
  const Dialog dialog(before ? "Insert before step " + std::to_string(*before) : "Actions",
                      {Px(228) * static_cast<float>(groups.size()), 0});
  bool done = RunByKey(groups);
  ImGui::BeginTable("Groups", static_cast<int>(groups.size()), ImGuiTableFlags_SizingStretchSame);
  for (const CommandGroup& group : groups) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    Hint(group.title);
    for (const UiCommand& command : group.commands) done |= DrawCommandButton(command, -1);
  }
  ImGui::EndTable();
  return Button("Close", {.key = "Esc"}) || done;
}

void DrawKeyLine(std::string_view key, std::string_view job) {
  Text(key, colour::kAccent, Font::kStrong);
  ImGui::SameLine(0, std::max(Px(86) - ImGui::GetItemRectSize().x, Px(6)));
  Text(job);
}

bool DrawKeyHelp(const std::vector<CommandGroup>& groups) {
  using Line = std::pair<const char*, const char*>;
  constexpr std::array<Line, 19> kOthers{{{"1 to 9", "Answer the question"},
                                          {"Ctrl+drag", "Pick a group of units"},
                                          {"Ctrl+V", "Measure on a copied photo"},
                                          {"Enter", "Do what the form says"},
                                          {"Esc", "Put the tool down"},
                                          {"Drag", "Move a unit on the map"},
                                          {"Shift", "Drag one base; no snapping"},
                                          {"Q, E", "Turn the unit in hand"},
                                          {"W", "Set a waypoint"},
                                          {"Backspace", "Drop the last waypoint"},
                                          {"Wheel", "Zoom; a drag then pans"},
                                          {"Space", "March; play or pause a replay"},
                                          {"Left, Right", "Step by ruling"},
                                          {"Up, Down", "Replay faster or slower"},
                                          {"Home, End", "First or last ruling"},
                                          {"Ctrl+B", "Bookmark this moment"},
                                          {"Ctrl +, -", "Larger or smaller text"},
                                          {"F11", "Fill the screen"},
                                          {"Ctrl+Q", "Quit"}}};
  const Dialog dialog("Keys", {Px(960), 0});
  ImGui::BeginTable("Keys", 3, ImGuiTableFlags_SizingStretchSame);
  std::size_t lines = 0;
  const auto line = [&](std::string_view key, std::string_view job) {
    if (lines++ % kOthers.size() == 0) ImGui::TableNextColumn();
    DrawKeyLine(key, job);
  };
  for (const CommandGroup& group : groups) {
    for (const UiCommand& command : group.commands) {
      if (!command.key.empty()) line(command.key, command.label);
    }
  }
  lines = 0;
  for (const auto& [key, job] : kOthers) line(key, job);
  ImGui::EndTable();
  return Button("Close", {.key = "Esc"});
}

}  // namespace

bool DrawCommandButton(const UiCommand& command, float width, bool primary) {
  const bool pressed = Button(command.label, {.primary = primary || command.on,
                                              .disabled_because = command.disabled_because,
                                              .key = command.key,
                                              .width = width});
  if (pressed) command.run();
  return pressed;
}

void DrawToolbar(const MatchContext& context, TableCanvas& canvas,
                 const std::function<void()>& leave) {
  Workspace& work = context.work;
  const Popup popup = work.popup;
  const std::vector<CommandGroup> actions = ActionCommands(context);
  const CommandGroup quick{"", QuickCommands(context)}, carrying{"", CarryCommands(context)};
  CommandGroup corrections{"Corrections and more", CorrectionCommands(context)};
  const std::vector<UiCommand> companions = CompanionCommands(context);
  std::ranges::copy(SharingCommands(context), std::back_inserter(corrections.commands));
  std::ranges::copy(companions, std::back_inserter(corrections.commands));
  const CommandGroup views{"View", ViewCommands(context, canvas)};
  const CommandGroup popups{"",
                            {{"Actions", "A", [&work] { work.popup = Popup::kActions; }},
                             {"Keys", "?", [&work] { work.popup = Popup::kKeys; }}}};
  {
    const Panel bar("Toolbar", {0, 0}, colour::kPanel,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::SetCursorPosY((ImGui::GetWindowHeight() - ImGui::GetFrameHeight()) / 2);
    const float right = ButtonWidth("Keys", "?") + (leave ? ButtonWidth("Leave") + Px(8) : 0);
    const float last_button_at = ImGui::GetWindowWidth() - right - Px(14);
    const auto put = [](const UiCommand& command, bool primary = false) {
      DrawCommandButton(
          command,
          command.widest_label.empty() ? 0 : ButtonWidth(command.widest_label, command.key),
          primary);
      ImGui::SameLine();
    };
    // In large text, those that do not fit are still under Actions.
    const auto put_if_room = [&](const UiCommand& command) {
      if (ImGui::GetCursorPosX() + ButtonWidth(command.label, command.key) + Px(8) < last_button_at)
        put(command);
    };
    for (const UiCommand& command : quick.commands)
      put(command, &command == quick.commands.data() && !context.work.march_board);
    put(popups.commands.front());
    put_if_room(corrections.commands.front());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + Px(20));
    const auto put_usable = [&](std::span<const UiCommand> commands) {
      for (const UiCommand& command : commands) {
        if (command.disabled_because.empty()) put_if_room(command);
      }
    };
    put_usable(std::span(views.commands).first(3));
    if (canvas.Zoomed()) put_if_room(views.commands.back());
    put_usable(std::span(companions).first(3));
    put_usable(std::span(views.commands).subspan(3, 3));
    ImGui::SetCursorPosX(std::max(last_button_at, ImGui::GetCursorPosX() - Px(20)));
    put(popups.commands.back());
    if (leave) put({"Leave", "", leave});
  }

  std::vector<CommandGroup> groups = actions;
  if (!work.insert_before) groups.insert(groups.end(), {corrections, views});
  bool close = popup != Popup::kNone && Pressed(Key::kEscape);
  if (popup == Popup::kActions) {
    close |= DrawActionList(context, groups);
  } else if (popup == Popup::kKeys) {
    groups.insert(groups.end(), {carrying, popups});
    close |= DrawKeyHelp(groups);
  } else if (work.draft || work.carry) {
    RunByKey({{"", {views.commands.begin() + 1, views.commands.end()}}});
  } else if (popup == Popup::kNone) {
    if (Pressed(Key::kF1)) work.popup = Popup::kKeys;
    if (PressedWithControl('b')) AddBookmark(context);
    groups.insert(groups.begin(), {quick, carrying, popups});
    RunByKey(groups);
  }
  if (close) {
    if (work.popup == popup) work.popup = Popup::kNone;
    work.insert_before.reset();
  }
}

void RunKeysFromAfar(const MatchContext& context) {
  RunByKey({{"", QuickCommands(context)}, {"", CompanionCommands(context)}});
  if (Pressed(Key::kEscape) || ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    context.work.far_view = false;
}

}  // namespace umpire::overlay
