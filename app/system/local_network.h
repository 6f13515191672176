#pragma once

#include <optional>
#include <string>

namespace umpire::app {

// This computer's IPv4 address on the network that phones are likeliest to share.
[[nodiscard]] std::optional<std::string> LocalNetworkAddress();

}  // namespace umpire::app
