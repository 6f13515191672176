#include "app/companion_options.h"

#include <fmt/core.h>

#include <charconv>

#include "platform/network.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {

Parameter PhonesParameter() {
  return {.name = "--phones",
          .help = "Serve the players' phones; port 0 takes any free one. No display is needed",
          .value_name = "[ADDRESS:]PORT"};
}

std::vector<Parameter> SoundParameters() {
  return {{.name = "--say",
           .help = "How much is heard: silent, sounds, fouls or all",
           .value_name = "WHAT"},
          {.name = "--volume", .help = "From 0 to 100", .value_name = "N"}};
}

overlay::phones::ListenAddress ParseListenAddress(const std::string& typed) {
  const std::size_t colon = typed.rfind(':');
  const std::string port = colon == std::string::npos ? typed : typed.substr(colon + 1);
  overlay::phones::ListenAddress address{
      .bind = colon == std::string::npos ? "" : typed.substr(0, colon)};
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
  if (error != std::errc() || end != port.data() + port.size() || address.port < 0 ||
      address.port > 65535 || address.bind.find(':') != std::string::npos) {
    throw InputError(
        fmt::format("--phones: cannot use {}. Give a port, such as 8080, or an IPv4 address and a "
                    "port, such as 192.168.1.5:8080.",
                    record::Quoted(typed)));
  }
  address.host = record::LowerCase(address.bind);
  if (!address.bind.empty() && address.bind != "0.0.0.0") return address;
  const std::optional<std::string> local = platform::LocalNetworkAddress();
  address.host = local.value_or("127.0.0.1");
  if (!local)
    Warn(
        "This computer is on no network, so only its own browser can join. Connect it to the "
        "phones' Wi-Fi.");
  if (address.bind.empty()) address.bind = address.host;
  return address;
}

CompanionOptions ReadCompanionOptions(const Arguments& arguments, bool has_sound) {
  CompanionOptions options;
  if (const auto typed = arguments.Optional("--phones"))
    options.phones = ParseListenAddress(*typed);
  if (!has_sound) return options;
  if (const auto typed = arguments.Optional("--say")) {
    options.talk = static_cast<session::Talk>(
        ChosenWord("--say", *typed, {session::kTalkWords.begin(), session::kTalkWords.end()}));
  }
  if (const auto volume = arguments.WholeNumber("--volume")) {
    if (*volume > 100) throw InputError("--volume: give a number from 0 to 100.");
    options.volume = static_cast<int>(*volume);
  }
  return options;
}

}  // namespace umpire::app
