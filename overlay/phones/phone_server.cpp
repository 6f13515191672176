#include "overlay/phones/phone_server.h"

#include <httplib.h>

#include <atomic>

#include "overlay/phones/broadcast.h"
#include "overlay/phones/gate.h"
#include "overlay/phones/limits.h"
#include "overlay/phones/page_files.h"
#include "overlay/phones/photo_desk.h"
#include "overlay/phones/taps.h"
#include "platform/network.h"

namespace umpire::overlay::phones {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kJsonType = "application/json";
constexpr const char* kTextType = "text/plain; charset=utf-8";
constexpr std::string_view kCookieName = "umpire_phone=";

class HttpServer : public httplib::Server {
 public:
  // Returns the port.
  int Bind(const ListenAddress& address) {
    constexpr int kBacklog = 128;
    new_task_queue = [] { return new httplib::ThreadPool(kMostPhones + 16); };
    // One request to a connection: nothing idles in a thread, and a refused body is never read.
    set_keep_alive_max_count(1);
    set_payload_max_length(kMostPhotoBytes);
    set_tcp_nodelay(true);
    // The library's own would let a second Umpire share the port.
    set_socket_options(platform::KeepPortUnshared);
    const int port = address.port == 0
                         ? bind_to_any_port(address.bind)
                         : (bind_to_port(address.bind, address.port) ? address.port : -1);
    if (port < 0) {
      throw InputError(
          fmt::format("Phones cannot be served on {}:{}. The port is taken, or that is not this "
                      "computer's address. Try port 0, which takes any free one.",
                      address.bind, address.port));
    }
    ::listen(svr_sock_, kBacklog);  // The library's is 5, and a table of phones wakes at once.
    return port;
  }
};

RequestHead HeadOf(const Request& request) {
  const auto header = [&](const char* name) {
    return request.has_header(name) ? std::optional(request.get_header_value(name)) : std::nullopt;
  };
  return {request.method,
          request.path,
          request.remote_addr,
          request.local_addr,
          header("Host").value_or(""),
          header("Origin"),
          header("Content-Length"),
          header("Transfer-Encoding") || header("Content-Encoding") || header("Range")};
}

// Empty if it has none.
std::string PhoneOf(const Request& request) {
  const std::string cookies = request.get_header_value("Cookie");
  const std::size_t at = cookies.find(kCookieName);
  const std::string token =
      at == std::string::npos ? "" : cookies.substr(at + kCookieName.size(), 32);
  return token.size() == 32 ? token : "";
}

Json JsonOf(const Request& request) {
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 8; };
  return Json::parse(request.body, is_shallow);
}

void Refuse(Response& response, const Refusal& refusal) {
  response.status = refusal.status;
  response.set_content(refusal.text, kTextType);
}

const char* TypeOfFile(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  return name.ends_with(".css") ? "text/css; charset=utf-8" : "text/html; charset=utf-8";
}

}  // namespace

class PhoneServer::Routes {
 public:
  Routes(std::shared_ptr<session::Session> running, const ListenAddress& address)
      : session_(std::move(running)),
        port_(http_.Bind(address)),
        gate_(address.host, port_),
        url(fmt::format("http://{}:{}{}", address.host, port_, gate_.Prefix())) {
    http_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src "
          "'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](const Request& request, Response& response) {
      const std::optional<Refusal> refusal = gate_.Check(HeadOf(request), SteadyNow());
      if (refusal) Refuse(response, *refusal);
      // Handled here, since the library would match a long path with a recursive regex.
      if (!refusal && request.method == "GET") Answer(&Routes::Get, request, response);
      return refusal || request.method == "GET" ? HttpServer::HandlerResponse::Handled
                                                : HttpServer::HandlerResponse::Unhandled;
    });
    http_.Post(gate_.Prefix() + "[a-z-]{1,16}", [this](const Request& request, Response& response) {
      Answer(&Routes::Post, request, response);
    });
    listening_ = std::jthread([this] { http_.listen_after_bind(); });
    // A stop would be missed before that.
    while (!http_.is_running()) std::this_thread::yield();
  }

  ~Routes() {
    broadcast.Close();
    http_.stop();
  }
  Routes(const Routes&) = delete;
  Routes& operator=(const Routes&) = delete;

 private:
  using Handler = void (Routes::*)(const std::string& name, const Request&, Response&);

  void Answer(Handler handler, const Request& request, Response& response) {
    try {
      (this->*handler)(request.path.substr(gate_.Prefix().size()), request, response);
    } catch (const InputError& error) {
      Refuse(response, {409, error.what()});
    } catch (const std::exception&) {
      Refuse(response, {400, "That was not understood. Open the page again."});
    }
  }

  void Get(const std::string& name, const Request& request, Response& response) {
    const std::string phone = PhoneOf(request);
    if (name == "events") return Stream(phone, response);
    if (name == "photo.jpg") return response.set_content(photos_.Photo(phone), "image/jpeg");
    if (name == "evidence.jpg")
      return response.set_content(photos_.EvidencePicture(phone), "image/jpeg");
    if (name == "at") {
      const session::View then =
          session_->Glance(seats.ViewerOf(phone), std::stoul(request.get_param_value("step")), {});
      return response.set_content(GameJson(*then.situation, then.viewer), kJsonType);
    }
    const auto file = PageFiles().find(name.empty() ? "index.html" : name);
    if (file == PageFiles().end()) return Refuse(response, {404, "Not found."});
    if (name.empty() && phone.empty()) {
      response.set_header("Set-Cookie",
                          fmt::format("{}{}; Path={}; Max-Age=604800; HttpOnly; SameSite=Lax",
                                      kCookieName, RandomToken(), gate_.Prefix()));
    }
    response.set_content(std::string(file->second), TypeOfFile(file->first));
  }

  void Post(const std::string& name, const Request& request, Response& response) {
    const std::string phone = PhoneOf(request);
    const session::Viewer viewer = seats.ViewerOf(phone);
    const std::shared_ptr<const session::Situation> now =
        session_->SnapshotFor(viewer).view.situation;
    std::string reply = "{}";
    if (name == "seat") {
      seats.Take(phone, IdIn(JsonOf(request).at("player"), now->game.players));
      broadcast.Publish();
    } else if (name == "measure") {
      reply = Measure(viewer, now->game, JsonOf(request));
    } else if (name == "photo") {
      reply = photos_.Open(phone, request.body, now->game);
    } else if (name == "photo-measure") {
      reply = photos_.Measure(phone, JsonOf(request), now->game.display);
    } else if (!viewer.player) {
      return Refuse(response, {403, "You are only watching. Take a seat to play."});
    } else if (name == "photo-keep") {
      if (auto evidence = photos_.TakeEvidence(phone))
        session_->Submit({viewer, std::move(*evidence)});
    } else if (name == "tap") {
      session_->Submit({viewer, RequestOfTap(JsonOf(request), *now, *viewer.player)});
    } else {
      return Refuse(response, {404, "Not found."});
    }
    response.set_content(reply, kJsonType);
  }

  std::string Measure(session::Viewer viewer, const Game& game, const Json& asked) {
    const session::RulerPins pins{
        {{.unit = IdIn(asked.at("from"), game.units)}, {.unit = IdIn(asked.at("to"), game.units)}}};
    const std::optional<StepNumber> step =
        asked.at("step").is_null() ? std::nullopt : std::optional(asked["step"].get<StepNumber>());
    const session::View view = session_->Glance(viewer, step, pins);
    for (const session::RulerEnd& end : view.ruler->ends) {
      if (!std::holds_alternative<UnitAt>(end.thing))
        throw InputError("That unit has left the table.");
    }
    return RulerJson(*view.ruler);
  }

  void Stream(const std::string& phone, Response& response) {
    static constexpr Seconds kBetweenPings{4};
    if (++open_pages > kMostPhones) {
      --open_pages;
      return Refuse(response, {503, "Too many phones are connected. Close the page on one."});
    }
    const auto provide = [this, phone, end = SteadyNow() + kStreamLife, sent = Broadcast::State()](
                             std::size_t, httplib::DataSink& sink) mutable {
      const Broadcast::State state = broadcast.WaitForState(phone, sent, kBetweenPings);
      if (broadcast.IsClosed()) return false;
      if (state) sent = state;
      std::string event =
          state ? "event: state\ndata: " + *state + "\n\n" : "event: ping\ndata:\n\n";
      const bool is_last = SteadyNow() > end;
      if (is_last) event += "event: again\ndata:\n\n";
      return sink.write(event.data(), event.size()) && !is_last;
    };
    response.set_chunked_content_provider("text/event-stream", provide,
                                          [this](bool) { --open_pages; });
  }

  std::shared_ptr<session::Session> session_;
  HttpServer http_;
  int port_;
  Gate gate_;
  PhotoDesk photos_;

 public:
  const std::string url;
  Seats seats;
  Broadcast broadcast{*session_, seats};
  std::atomic<std::size_t> open_pages = 0;

 private:
  std::jthread listening_;  // Last, so that every request has ended before the rest goes.
};

PhoneServer::PhoneServer(std::shared_ptr<session::Session> running, const ListenAddress& address)
    : routes_(std::make_unique<Routes>(std::move(running), address)) {}
PhoneServer::~PhoneServer() = default;

const std::string& PhoneServer::Url() const { return routes_->url; }
std::size_t PhoneServer::OpenPages() const { return routes_->open_pages; }
std::vector<PlayerId> PhoneServer::SeatsTaken() const { return routes_->seats.Taken(); }

void PhoneServer::FreeSeat(PlayerId player) {
  routes_->seats.Free(player);
  routes_->broadcast.Publish();
}

}  // namespace umpire::overlay::phones
