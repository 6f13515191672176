#include "app/system/local_network.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <array>
#include <memory>

namespace umpire::app {

std::optional<std::string> LocalNetworkAddress() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owned(first, freeifaddrs);
  std::optional<std::string> best;
  int best_rank = 0;
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    // A tunnel has no broadcast, and an idle bridge is not running.
    constexpr unsigned kWanted = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & kWanted) != kWanted)
      continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(),
              text.size());
    const std::string address = text.data();
    const int rank = 1 + (each->ifa_name[0] == 'w' ? 4 : 0) +
                     (address.starts_with("192.168.") ? 2 : 0) +
                     (address.starts_with("10.") ? 1 : 0);
    if (rank <= best_rank) continue;
    best = address;
    best_rank = rank;
  }
  return best;
}

}  // namespace umpire::app
