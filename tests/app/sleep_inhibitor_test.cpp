#include <gio/gio.h>
#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>
#include <map>
#include <mutex>

#include "platform/desktop.h"
#include "tests/support/desktop.h"
#include "tests/support/process.h"

namespace umpire::test {
namespace {

// A session bus of its own, on which it plays the part of the desktop's services.
class MockDesktopBus {
 public:
  MockDesktopBus()
      : daemon_({"dbus-daemon", "--nofork", "--print-address",
                 "--config-file=" +
                     scratch_
                         .Write("bus.conf",
                                "<busconfig><listen>" + Address() +
                                    "</listen><policy context='default'><allow own='*'/>"
                                    "<allow send_destination='*'/><allow receive_sender='*'/>"
                                    "</policy></busconfig>")
                         .string()}) {
    EXPECT_TRUE(Eventually([&] { return daemon_.OutputSoFar().ends_with("\n"); }));
    bus_ = g_dbus_connection_new_for_address_sync(
        Address().c_str(),
        static_cast<GDBusConnectionFlags>(G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                          G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION),
        nullptr, nullptr, nullptr);
    if (bus_ == nullptr) throw std::runtime_error("no bus: " + daemon_.ErrorsSoFar());
    g_dbus_connection_add_filter(bus_, NoteCall, this, nullptr);
  }
  ~MockDesktopBus() {
    g_dbus_connection_close_sync(bus_, nullptr, nullptr);
    g_object_unref(bus_);
  }
  MockDesktopBus(const MockDesktopBus&) = delete;
  MockDesktopBus& operator=(const MockDesktopBus&) = delete;

  [[nodiscard]] std::string Address() const { return "unix:path=" + (scratch_ / "bus").string(); }

  void Offer(const char* service) { AskBus("RequestName", g_variant_new("(su)", service, 0)); }

  // The calls whose callers are still connected, as "INTERFACE.METHOD ARGUMENTS".
  std::vector<std::string> Inhibitions() {
    std::unique_lock lock(mutex_);
    const std::multimap<std::string, std::string> calls = calls_;
    lock.unlock();
    std::vector<std::string> standing;
    for (const auto& [caller, call] : calls) {
      if (AskBus("NameHasOwner", g_variant_new("(s)", caller.c_str())) == "(true,)")
        standing.push_back(call);
    }
    return standing;
  }

 private:
  static std::string Printed(GVariant* value) {
    const std::unique_ptr<gchar, void (*)(gpointer)> text(g_variant_print(value, FALSE), g_free);
    return text.get();
  }

  static GDBusMessage* NoteCall(GDBusConnection*, GDBusMessage* message, gboolean incoming,
                                gpointer self) {
    if (!incoming || g_dbus_message_get_message_type(message) != G_DBUS_MESSAGE_TYPE_METHOD_CALL)
      return message;
    auto& desktop = *static_cast<MockDesktopBus*>(self);
    const std::scoped_lock lock(desktop.mutex_);
    desktop.calls_.emplace(g_dbus_message_get_sender(message),
                           std::string(g_dbus_message_get_interface(message)) + "." +
                               g_dbus_message_get_member(message) + " " +
                               Printed(g_dbus_message_get_body(message)));
    return message;
  }

  std::string AskBus(const char* method, GVariant* arguments) {
    const std::unique_ptr<GVariant, void (*)(GVariant*)> answer(
        g_dbus_connection_call_sync(bus_, "org.freedesktop.DBus", "/org/freedesktop/DBus",
                                    "org.freedesktop.DBus", method, arguments, nullptr,
                                    G_DBUS_CALL_FLAGS_NONE, G_MAXINT, nullptr, nullptr),
        g_variant_unref);
    return answer ? Printed(answer.get()) : "";
  }

  Scratch scratch_;
  Process daemon_;
  GDBusConnection* bus_ = nullptr;
  std::mutex mutex_;
  std::multimap<std::string, std::string> calls_;
};

TEST(SleepInhibitor, HoldsEachServiceThatTheDesktopHasUntilItIsDestroyed) {
  MockDesktopBus desktop;
  desktop.Offer("org.freedesktop.PowerManagement");
  desktop.Offer("org.gnome.SessionManager");
  ::setenv("DBUS_SESSION_BUS_ADDRESS", desktop.Address().c_str(), 1);
  {
    const std::jthread awake = platform::StayAwake("Playing");
    ::unsetenv("DBUS_SESSION_BUS_ADDRESS");
    ASSERT_TRUE(Eventually([&] { return desktop.Inhibitions().size() == 2; }));
    EXPECT_THAT(desktop.Inhibitions(),
                testing::ElementsAre(
                    "org.freedesktop.PowerManagement.Inhibit.Inhibit ('Umpire', 'Playing')",
                    "org.gnome.SessionManager.Inhibit ('umpire', 0, 'Playing', 12)"));
  }
  EXPECT_TRUE(Eventually([&] { return desktop.Inhibitions().empty(); }));
}

TEST(SleepInhibitor, IsHeldWhileTheWindowFollowsACameraAndNoLonger) {
  MockDesktopBus bus;
  bus.Offer("org.freedesktop.ScreenSaver");
  Desktop desktop;
  desktop.Start({}, {"DBUS_SESSION_BUS_ADDRESS=" + bus.Address()});
  desktop.Click("Watch the demo");
  ASSERT_TRUE(Eventually([&] { return !bus.Inhibitions().empty(); }));
  desktop.Click("Leave");
  EXPECT_TRUE(Eventually([&] { return bus.Inhibitions().empty(); }));
  desktop.WaitFor("New game");
}

TEST(SleepInhibitor, IsHeldWhileAVideoIsAnalysed) {
  MockDesktopBus desktop;
  desktop.Offer("org.freedesktop.ScreenSaver");
  Process analysis({ProgramPath(), "analyse", SourcePath("samples/elm-ford/game.yaml"),
                    SourcePath("samples/elm-ford/game.mp4")},
                   {"DBUS_SESSION_BUS_ADDRESS=" + desktop.Address()});
  std::vector<std::string> held;
  ASSERT_TRUE(Eventually([&] { return !(held = desktop.Inhibitions()).empty(); }));
  EXPECT_THAT(held, testing::ElementsAre(
                        testing::StartsWith("org.freedesktop.ScreenSaver.Inhibit ('Umpire'")));
  analysis.Signal(SIGINT);
  analysis.Wait();
  EXPECT_TRUE(Eventually([&] { return desktop.Inhibitions().empty(); }));
}

}  // namespace
}  // namespace umpire::test
