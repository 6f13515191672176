// Serves the players' pages. docs/phones.md gives what is checked, and the limits.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "session/session.h"

namespace umpire::overlay::phones {

struct ListenAddress {
  std::string bind;  // An IPv4 address, or a name of this computer.
  int port = 0;      // 0 takes any that is free.
  std::string host;  // In the address to open. It differs only if `bind` is 0.0.0.0.
};

// It listens for as long as it lasts, with a new secret.
class PhoneServer {
 public:
  // Throws InputError if the address cannot be used.
  PhoneServer(std::shared_ptr<session::Session> running, const ListenAddress& address);
  ~PhoneServer();
  PhoneServer(const PhoneServer&) = delete;
  PhoneServer& operator=(const PhoneServer&) = delete;

  // With its secret.
  [[nodiscard]] const std::string& Url() const;
  [[nodiscard]] std::size_t OpenPages() const;
  [[nodiscard]] std::vector<PlayerId> SeatsTaken() const;
  void FreeSeat(PlayerId player);

 private:
  class Routes;
  std::unique_ptr<Routes> routes_;
};

}  // namespace umpire::overlay::phones
