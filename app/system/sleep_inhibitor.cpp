#include "app/system/sleep_inhibitor.h"

#include <gio/gio.h>

#include <condition_variable>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <stop_token>

namespace umpire::app {
namespace {

template <typename Object>
using GObjectOwner = std::unique_ptr<Object, void (*)(gpointer)>;

// No reply is needed, since a desktop lifts an inhibition when its connection closes.
void CallInhibit(GDBusConnection* bus, const char* service, const char* path, const char* interface,
                 GVariant* arguments) {
  const GObjectOwner<GDBusMessage> call(
      g_dbus_message_new_method_call(service, path, interface, "Inhibit"), g_object_unref);
  g_dbus_message_set_body(call.get(), arguments);
  g_dbus_message_set_flags(call.get(), G_DBUS_MESSAGE_FLAGS_NO_AUTO_START);
  g_dbus_connection_send_message(bus, call.get(), G_DBUS_SEND_MESSAGE_FLAGS_NONE, nullptr, nullptr);
}

void InhibitUntilStopped(const std::stop_token& stop, const std::string& address,
                         const std::string& reason) {
  const GObjectOwner<GCancellable> cancel(g_cancellable_new(), g_object_unref);
  const std::stop_callback on_stop(stop, [&] { g_cancellable_cancel(cancel.get()); });
  const auto flags =
      static_cast<GDBusConnectionFlags>(G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                        G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION);
  const GObjectOwner<GDBusConnection> bus(
      g_dbus_connection_new_for_address_sync(address.c_str(), flags, nullptr, cancel.get(),
                                             nullptr),
      g_object_unref);
  if (!bus) return;

  // Desktops differ in which of these they have, and in whether one covers the screen or sleep.
  CallInhibit(bus.get(), "org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver",
              "org.freedesktop.ScreenSaver", g_variant_new("(ss)", "Umpire", reason.c_str()));
  CallInhibit(bus.get(), "org.freedesktop.PowerManagement",
              "/org/freedesktop/PowerManagement/Inhibit", "org.freedesktop.PowerManagement.Inhibit",
              g_variant_new("(ss)", "Umpire", reason.c_str()));
  constexpr guint32 kNoWindow = 0;
  constexpr guint32 kSuspendAndIdle = 4 | 8;
  CallInhibit(bus.get(), "org.gnome.SessionManager", "/org/gnome/SessionManager",
              "org.gnome.SessionManager",
              g_variant_new("(susu)", "umpire", kNoWindow, reason.c_str(), kSuspendAndIdle));

  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
  g_dbus_connection_close_sync(bus.get(), nullptr, nullptr);
}

}  // namespace

SleepInhibitor::SleepInhibitor(const std::string& reason) {
  // GIO's own search for the bus would start one where there is no desktop.
  if (const char* address = std::getenv("DBUS_SESSION_BUS_ADDRESS")) {
    thread_ = std::jthread(InhibitUntilStopped, std::string(address), reason);
  }
}

}  // namespace umpire::app
