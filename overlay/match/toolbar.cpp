#include <array>
#include <cctype>
#include <span>

#include "overlay/frame/keys.h"
#include "overlay/frame/widgets.h"
#include "overlay/match/orders.h"
#include "overlay/match/panels.h"

namespace umpire::overlay {
namespace {

bool KeyPressedFor(const Order& order) {
  const std::string& key = order.key;
  if (key.empty() || !order.disabled_because.empty()) return false;
  const auto last = static_cast<char>(std::tolower(key.back()));
  if (key.size() == 1) return Pressed(last);
  return key == "Del" ? Pressed(Key::kDelete) : PressedWithControl(last);
}

// Runs the first order whose key was pressed.
bool RunByKey(const std::vector<OrderGroup>& groups) {
  for (const OrderGroup& group : groups) {
    const auto pressed = std::ranges::find_if(group.orders, KeyPressedFor);
    if (pressed == group.orders.end()) continue;
    pressed->run();
    return true;
  }
  return false;
}

// Returns whether it is done with.
bool DrawActionList(const Context& context, const std::vector<OrderGroup>& groups) {
  const std::optional<StepNumber> before =
      context.work.insert_before ? context.work.insert_before : context.now.upcoming;
  const Dialog dialog(before ? "Insert before step " + std::to_string(*before) : "Actions",
                      {Px(228) * static_cast<float>(groups.size()), 0});
  bool done = RunByKey(groups);
  ImGui::BeginTable("Groups", static_cast<int>(groups.size()), ImGuiTableFlags_SizingStretchSame);
  for (const OrderGroup& group : groups) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    Hint(group.title);
    for (const Order& order : group.orders) done |= DrawOrderButton(order, -1);
  }
  ImGui::EndTable();
  return Button("Close", {.key = "Esc"}) || done;
}

void DrawKeyLine(std::string_view key, std::string_view job) {
  Text(key, colour::kAccent, Font::kStrong);
  ImGui::SameLine(0, std::max(Px(86) - ImGui::GetItemRectSize().x, Px(6)));
  Text(job);
}

bool DrawKeyHelp(const std::vector<OrderGroup>& groups) {
  using Line = std::pair<const char*, const char*>;
  constexpr std::array<Line, 16> kOthers{{{"1 to 9", "Answer the question"},
                                          {"Enter", "Do what the form says"},
                                          {"Esc", "Put the tool down"},
                                          {"Drag", "Move a unit on the map"},
                                          {"Shift", "Drag one base; no snapping"},
                                          {"Q, E", "Turn the unit in hand"},
                                          {"W", "Set a waypoint"},
                                          {"Wheel", "Zoom; right drag pans"},
                                          {"Space", "Play or pause a replay"},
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
  for (const OrderGroup& group : groups) {
    for (const Order& order : group.orders) {
      if (!order.key.empty()) line(order.key, order.label);
    }
  }
  lines = 0;
  for (const auto& [key, job] : kOthers) line(key, job);
  ImGui::EndTable();
  return Button("Close", {.key = "Esc"});
}

}  // namespace

bool DrawOrderButton(const Order& order, float width, bool primary) {
  const bool pressed = Button(order.label, {.primary = primary || order.on,
                                            .disabled_because = order.disabled_because,
                                            .key = order.key,
                                            .width = width});
  if (pressed) order.run();
  return pressed;
}

void DrawToolbar(const Context& context, TableCanvas& canvas, const std::function<void()>& leave) {
  Workspace& work = context.work;
  const Popup popup = work.popup;
  const std::vector<OrderGroup> actions = ActionOrders(context);
  const OrderGroup quick{"", QuickOrders(context)}, carrying{"", CarryOrders(context)};
  const OrderGroup corrections{"Corrections", CorrectionOrders(context)};
  const OrderGroup views{"View", ViewOrders(context, canvas)};
  const OrderGroup popups{"",
                          {{"Actions", "A", [&work] { work.popup = Popup::kActions; }},
                           {"Keys", "?", [&work] { work.popup = Popup::kKeys; }}}};
  {
    const Panel bar("Toolbar", {0, 0}, colour::kPanel,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::SetCursorPosY((ImGui::GetWindowHeight() - ImGui::GetFrameHeight()) / 2);
    const auto put = [](const Order& order, bool primary = false) {
      DrawOrderButton(order, 0, primary);
      ImGui::SameLine();
    };
    for (const Order& order : quick.orders) put(order, &order == quick.orders.data());
    put(popups.orders.front());
    put(corrections.orders.front());
    ImGui::SameLine(0, Px(28));
    for (const Order& order : std::span(views.orders).first(5)) {
      if (order.disabled_because.empty()) put(order);
    }
    if (canvas.Zoomed()) put(views.orders.back());
    const float right = ButtonWidth("Keys", "?") + (leave ? ButtonWidth("Leave") + Px(8) : 0);
    ImGui::SameLine(std::max(ImGui::GetWindowWidth() - right - Px(14), ImGui::GetCursorPosX()));
    put(popups.orders.back());
    if (leave) put({"Leave", "", leave});
  }

  std::vector<OrderGroup> groups = actions;
  if (!work.insert_before) groups.insert(groups.end(), {corrections, views});
  bool close = popup != Popup::kNone && Pressed(Key::kEscape);
  if (popup == Popup::kActions) {
    close |= DrawActionList(context, groups);
  } else if (popup == Popup::kKeys) {
    groups.insert(groups.end(), {carrying, popups});
    close |= DrawKeyHelp(groups);
  } else if (work.draft || work.carry) {
    RunByKey({{"", {views.orders.begin() + 1, views.orders.end()}}});
  } else {
    if (Pressed(Key::kF1)) work.popup = Popup::kKeys;
    if (PressedWithControl('b')) AddBookmark(context);
    groups.insert(groups.begin(), {quick, carrying, popups});
    RunByKey(groups);
  }
  if (close) {
    work.popup = Popup::kNone;
    work.insert_before.reset();
  }
}

}  // namespace umpire::overlay
