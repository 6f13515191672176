// What serving the phones needs of the network.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace umpire::platform {

struct NetworkAddress {
  std::string ipv4;
  bool is_wireless = false;
};

// This computer's own, on the networks that are up, but for tunnels and loopback.
[[nodiscard]] std::vector<NetworkAddress> NetworkAddresses();

// The one of those that phones are likeliest to share.
[[nodiscard]] std::optional<std::string> LocalNetworkAddress();

// Before a listening socket is bound: no other may share its port, which is free again as it
// closes.
void KeepPortUnshared(std::uintptr_t socket);

}  // namespace umpire::platform
