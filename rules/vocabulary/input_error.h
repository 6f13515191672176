#pragma once

#include <stdexcept>

namespace umpire {

// Input that cannot be used. The message is for a player: it names the file, the place, the cause
// and the remedy, one fault to a line. Commands exit with status 2 on it.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace umpire
