#include "overlay/phones/broadcast.h"

#include <fmt/core.h>

#include <chrono>

namespace umpire::overlay::phones {

Seconds SteadyNow() {
  return {
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count()};
}

Broadcast::Broadcast(session::Session& running, const Seats& seats)
    : session_(running), seats_(seats) {
  Publish();
  thread_ = std::jthread([this](const std::stop_token& stop) {
    for (std::size_t seen = 0; !stop.stop_requested(); Publish())
      seen = session_.WaitForNews(seen, stop, 1_s);
  });
}

void Broadcast::Publish() {
  const std::scoped_lock lock(publishing_);
  const session::View watched = session_.SnapshotFor(kWatcher).view;
  if (const auto news = announcer_.Hear(watched, SteadyNow())) {
    if (!news->fault.empty() || !news->turn.empty() || news->fault_is_over) {
      speech_ = {speech_.first + 1, news->fault + " " + news->turn};
    }
  }
  const std::vector<PlayerId> taken = seats_.Taken();
  for (const PlayerId player : taken) PublishFor(session_.SnapshotFor({player, true}).view, taken);
  PublishFor(watched, taken);
}

void Broadcast::PublishFor(const session::View& view, const std::vector<PlayerId>& seats_taken) {
  Page& page = pages_[view.viewer];
  page.news.seats_taken = seats_taken;
  std::tie(page.news.speech_id, page.news.speech) = speech_;
  // Other messages are for the laptop, and may name its files.
  for (const session::Message& message : view.messages) {
    if (!message.only_for) continue;
    page.news.notice_id = message.id;
    page.news.notice = message.text;
    session_.Submit({view.viewer, session::request::DismissMessage{message.id}});
  }
  std::string status = StatusJson(view, page.news);
  if (view.situation == page.situation && status == page.status) return;
  if (view.situation != std::exchange(page.situation, view.situation))
    page.game = GameJson(*view.situation, view.viewer);
  page.status = std::move(status);
  auto state = std::make_shared<const std::string>(
      fmt::format(R"({{"status":{},"game":{}}})", page.status, page.game));
  const std::scoped_lock lock(mutex_);
  states_[view.viewer] = std::move(state);
  published_.notify_all();
}

Broadcast::State Broadcast::WaitForState(const std::string& phone, const State& sent,
                                         Seconds patience) {
  std::unique_lock lock(mutex_);
  State state;
  const bool is_new = published_.wait_for(lock, std::chrono::duration<double>(patience.value), [&] {
    state = states_[seats_.ViewerOf(phone)];
    return closed_ || (state && state != sent);
  });
  return is_new && !closed_ ? state : nullptr;
}

void Broadcast::Close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  published_.notify_all();
}

bool Broadcast::IsClosed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

}  // namespace umpire::overlay::phones
