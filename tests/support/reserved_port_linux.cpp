#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <stdexcept>

#include "tests/support/reserved_port.h"

namespace umpire::test {

ReservedPort::ReservedPort() {
  const int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), shared = 1;
  holder_ = {nullptr, [socket](void*) { ::close(socket); }};
  ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &shared, sizeof shared);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (::bind(socket, general, size) != 0 || ::getsockname(socket, general, &size) != 0)
    throw std::runtime_error("no loopback port");
  number_ = std::to_string(ntohs(address.sin_port));
}

}  // namespace umpire::test
