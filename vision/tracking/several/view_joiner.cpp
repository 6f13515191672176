#include "vision/tracking/several/view_joiner.h"

#include <fmt/format.h>

#include <algorithm>

#include "vision/survey/exactness.h"

namespace umpire::vision {
namespace {

// Two cameras that see one piece put down conclude so within about this.
constexpr Seconds kSecondOpinion{0.7};
// Beyond the five seconds for which its place was bare, a piece may still be on its way to another
// picture.
constexpr Seconds kCarriedOn{2.5};
constexpr Seconds kRestOfUnit{6};
// How long the first view waits for a camera that is slow to start.
constexpr Seconds kLateStart{8};
constexpr Millimetres kSameArrival{60};

bool IsArrival(const TableEvent& event) {
  return std::holds_alternative<event::UnitRested>(event.what) ||
         std::holds_alternative<event::TokenRested>(event.what);
}

bool IsDeparture(const TableEvent& event) {
  return std::holds_alternative<event::BasesTakenOff>(event.what) ||
         std::holds_alternative<event::TokenTakenOff>(event.what);
}

void AddBases(const event::UnitRested& more, event::UnitRested& rested) {
  const std::size_t leader = rested.bases.front().base;
  for (const SeenBase& seen : more.bases) {
    if (std::ranges::count(rested.bases, seen.base, &SeenBase::base) == 0)
      rested.bases.push_back(seen);
  }
  std::ranges::sort(rested.bases, {}, &SeenBase::base);
  if (rested.bases.front().base != leader) rested.via.reset();
  if (!rested.via && rested.bases.front().base == more.bases.front().base) rested.via = more.via;
}

}  // namespace

bool ViewJoiner::Witness::Reads(MarkerId piece, Seconds time) const {
  const auto changes = in_view_from.find(piece);
  if (changes == in_view_from.end()) return false;
  const auto later = changes->second.upper_bound(time);
  return later != changes->second.begin() && std::prev(later)->second;
}

bool ViewJoiner::Witness::Covers(TablePoint at) const { return camera && InView(*camera, at); }

ViewJoiner::ViewJoiner(TableModel model, std::size_t cameras, const BelievedTable& believed,
                       EventOrder order)
    : model_(std::move(model)),
      order_(order),
      witnesses_(cameras),
      measure_(model_, cameras, believed.relief) {
  for (const auto& [base, pose] : believed.bases) {
    if (!model_.units[base.unit].bases[base.base].markers.empty())
      told_[PieceOf(model_, base)] = {pose, 1_mm};
  }
}

void ViewJoiner::Add(std::size_t camera, SeenEvent seen) {
  Witness& witness = witnesses_[camera];
  if (seen.view) witness.camera = seen.view->fitted.camera;
  const bool is_first_view = !witness.first_view_at;
  if (std::holds_alternative<event::FirstViewRead>(seen.event.what)) {
    witness.first_view_at = seen.event.time;
    if (seen.view) measure_.Take(camera, *seen.view);
    return;
  }
  const auto later = std::ranges::upper_bound(
      pending_, seen.event.time, {}, [](const Pending& one) { return one.seen.event.time; });
  pending_.insert(later, {camera, std::move(seen), is_first_view});
}

void ViewJoiner::NoteProgress(std::size_t camera, CameraProgress progress) {
  Witness& witness = witnesses_[camera];
  if (!progress.is_following) progress.in_view.clear();
  std::vector<MarkerId> changed;
  std::ranges::set_symmetric_difference(progress.in_view, witness.progress.in_view,
                                        std::back_inserter(changed));
  for (const MarkerId piece : changed)
    witness.in_view_from[piece][progress.looked_at] = progress.in_view.contains(piece);
  witness.progress = std::move(progress);
}

bool ViewJoiner::IsReadByAnother(std::size_t camera, MarkerId piece, Seconds time) const {
  for (std::size_t other = 0; other < witnesses_.size(); ++other) {
    if (other != camera && witnesses_[other].Reads(piece, time)) return true;
  }
  return false;
}

bool ViewJoiner::IsSameArrival(const Pending& one, const Pending& other) const {
  const auto* unit = std::get_if<event::UnitRested>(&one.seen.event.what);
  const auto* other_unit = std::get_if<event::UnitRested>(&other.seen.event.what);
  const std::map<MarkerId, BoundedPose> places = PlacesOf(model_, one.seen.event);
  bool is_of_one_thing = unit != nullptr && other_unit != nullptr && unit->unit == other_unit->unit;
  for (const auto& [piece, place] : PlacesOf(model_, other.seen.event)) {
    if (!places.contains(piece)) continue;
    if (Distance(places.at(piece).pose.at, place.pose.at) > kSameArrival) return false;
    is_of_one_thing = true;
  }
  const Seconds wait = IsPartlyUnaccountedFor(one) ? kRestOfUnit : 2 * kSecondOpinion;
  return is_of_one_thing && one.camera != other.camera &&
         other.seen.event.time <= one.seen.seen_at + wait;
}

// Some base of its unit, which this camera does not show, has been lifted in another's picture.
bool ViewJoiner::IsPartlyUnaccountedFor(const Pending& pending) const {
  const auto* rested = std::get_if<event::UnitRested>(&pending.seen.event.what);
  if (rested == nullptr || pending.is_first_view) return false;
  const std::map<MarkerId, BoundedPose> places = PlacesOf(model_, pending.seen.event);
  return std::ranges::any_of(model_.units[rested->unit].bases, [&](const Base& base) {
    if (base.markers.empty()) return false;
    const MarkerId piece = base.markers.front().id;
    return told_.contains(piece) && !places.contains(piece) &&
           !(IsReadByAnother(pending.camera, piece, pending.seen.event.time) &&
             IsReadByAnother(pending.camera, piece, pending.seen.seen_at));
  });
}

bool ViewJoiner::IsReady(const Pending& pending) const {
  const TableEvent& event = pending.seen.event;
  const bool is_part = IsPartlyUnaccountedFor(pending);
  const Seconds wait = IsDeparture(event) ? kCarriedOn : is_part ? kRestOfUnit : kSecondOpinion;
  const std::map<MarkerId, BoundedPose> places = PlacesOf(model_, event);
  for (std::size_t camera = 0; camera < witnesses_.size(); ++camera) {
    const Witness& witness = witnesses_[camera];
    if (!witness.progress.is_following) continue;
    if (order_ == EventOrder::kByTime && witness.progress.complete_until < event.time) return false;
    if (camera == pending.camera || witness.progress.given_until >= pending.seen.seen_at + wait)
      continue;
    const auto is_covered = [&](const auto& place) { return witness.Covers(place.second.pose.at); };
    const auto is_its_report = [&](const Pending& other) {
      return other.camera == camera && IsSameArrival(pending, other);
    };
    const bool may_have_more =
        !IsArrival(event) || is_part || std::ranges::any_of(places, is_covered);
    if (may_have_more && std::ranges::none_of(pending_, is_its_report)) return false;
  }
  return true;
}

// What every camera's first view shows was on the table from the start.
bool ViewJoiner::OpenIfDue(std::vector<SeenEvent>& told) {
  std::optional<Seconds> first;
  Seconds now;
  for (const Witness& witness : witnesses_) {
    if (witness.first_view_at)
      first = std::min(*witness.first_view_at, first.value_or(*witness.first_view_at));
    now = std::max(now, witness.progress.given_until);
  }
  if (!first) return false;
  const Seconds last = std::max(*first, 0_s) + kLateStart;
  const bool is_live = order_ == EventOrder::kAsSoonAsKnown;
  const auto is_awaited = [&](const Witness& one) {
    return !one.first_view_at &&
           (is_live ? now < last : one.progress.is_following && one.progress.given_until < last);
  };
  const auto is_following = [](const Witness& one) { return one.progress.is_following; };
  if (std::ranges::any_of(witnesses_, is_awaited) && std::ranges::any_of(witnesses_, is_following))
    return false;

  const auto is_opening = [&](const Pending& one) {
    return one.is_first_view && one.seen.event.time <= last;
  };
  std::ranges::stable_partition(pending_, is_opening);
  Seconds seen_at = *first;
  for (Pending& one : pending_) {
    if (!is_opening(one)) break;
    one.seen.event.time = *first;
    seen_at = std::max(seen_at, one.seen.seen_at);
  }
  while (!pending_.empty() && is_opening(pending_.front())) Tell(0, told);
  told.push_back({{*first, event::FirstViewRead{}}, seen_at});
  return is_open_ = true;
}

std::vector<SeenEvent> ViewJoiner::TakeEvents() {
  std::vector<SeenEvent> told;
  if (!is_open_ && !OpenIfDue(told)) return told;
  for (std::size_t index = 0; index < pending_.size();) {
    if (IsReady(pending_[index])) {
      Tell(index, told);
    } else {
      index = order_ == EventOrder::kByTime ? pending_.size() : index + 1;
    }
  }
  for (SeenEvent& one : told) one.event.time = std::max(one.event.time, complete_until_);
  std::optional<Seconds> until;
  for (const Witness& one : witnesses_) {
    if (one.progress.is_following)
      until = std::min(one.progress.complete_until, until.value_or(one.progress.complete_until));
  }
  if (until && !pending_.empty()) until = std::min(*until, pending_.front().seen.event.time);
  complete_until_ = std::max(complete_until_, until.value_or(complete_until_));

  if (measure_.Dissenters() != std::exchange(dissenters_, measure_.Dissenters()) &&
      !dissenters_.empty()) {
    std::vector<std::size_t> numbers = dissenters_;
    for (std::size_t& number : numbers) ++number;
    warnings_.push_back(
        fmt::format("{} {} on where the pieces are, so each camera is used by itself, which is "
                    "less exact. Check that they all watch this table, and any lens file.",
                    numbers.size() == 1 ? fmt::format("Camera {}", numbers[0])
                                        : fmt::format("Cameras {}", fmt::join(numbers, " and ")),
                    numbers.size() == 1 ? "disagrees with the others" : "disagree"));
  }
  return told;
}

void ViewJoiner::Tell(std::size_t index, std::vector<SeenEvent>& told) {
  std::vector<Pending> reports{pending_[index]};
  pending_.erase(pending_.begin() + static_cast<std::ptrdiff_t>(index));
  const TableEvent event = reports.front().seen.event;
  if (IsArrival(event)) {
    std::erase_if(pending_, [&](const Pending& other) {
      if (std::ranges::count(reports, other.camera, &Pending::camera) > 0 ||
          !IsSameArrival(reports.front(), other))
        return false;
      reports.push_back(other);
      return true;
    });
  }
  for (const Pending& report : reports) {
    for (const auto& [piece, place] : PlacesOf(model_, report.seen.event))
      measure_.Forget(report.camera, piece);
    if (report.seen.view) measure_.Take(report.camera, *report.seen.view);
  }
  if (IsArrival(event)) return TellArrival(reports, told);
  if (IsDeparture(event)) return TellDeparture(reports.front(), told);
  const auto* unreadable = std::get_if<event::BaseUnreadable>(&event.what);
  TellReadability(
      reports.front(),
      unreadable != nullptr ? unreadable->base : std::get<event::BaseReadable>(event.what).base,
      told);
}

// A camera that had it where it is told to be has seen it move. Another may only be catching up.
bool ViewJoiner::IsNews(const std::vector<Pending>& reports, MarkerId piece,
                        const BoundedPose& place) const {
  const auto old = told_.find(piece);
  if (old == told_.end()) return true;
  const auto had_it = [&](const Pending& report) {
    return witnesses_[report.camera].reported.contains(piece);
  };
  const bool has_turned = BaseWithMarker(model_, piece) != nullptr &&
                          Abs(TurnBetween(old->second.pose.facing, place.pose.facing)) > 5_deg;
  return std::ranges::any_of(reports, had_it) || has_turned ||
         Distance(old->second.pose.at, place.pose.at) >
             1.5 * (old->second.plus_minus + place.plus_minus) + 1_mm;
}

void ViewJoiner::NoteMove(MarkerId piece, const std::set<std::size_t>& seen_by) {
  for (std::size_t camera = 0; camera < witnesses_.size(); ++camera) {
    if (seen_by.contains(camera)) continue;
    witnesses_[camera].reported.erase(piece);
    witnesses_[camera].missed.insert(piece);
    measure_.Forget(camera, piece);
  }
}

void ViewJoiner::TellArrival(const std::vector<Pending>& reports, std::vector<SeenEvent>& told) {
  SeenEvent seen{reports.front().seen.event, reports.front().seen.seen_at};
  std::map<MarkerId, std::set<std::size_t>> seen_by;
  for (const Pending& report : reports) {
    seen.seen_at = std::max(seen.seen_at, report.seen.seen_at);
    if (!report.seen.event.there_since) seen.event.there_since.reset();
    if (auto* rested = std::get_if<event::UnitRested>(&seen.event.what))
      AddBases(std::get<event::UnitRested>(report.seen.event.what), *rested);
    for (const MarkerId piece : PiecesOf(model_, report.seen.event))
      seen_by[piece].insert(report.camera);
  }
  bool is_news = false;
  for (const auto& [piece, place] : PlacesOf(model_, seen.event)) {
    if (!IsNews(reports, piece, place)) continue;
    is_news = true;
    NoteMove(piece, seen_by[piece]);
  }
  for (const auto& [piece, cameras] : seen_by) {
    for (const std::size_t camera : cameras) {
      witnesses_[camera].reported.insert(piece);
      witnesses_[camera].missed.erase(piece);
    }
    if (const auto base = told_unreadable_.extract(piece))
      told.push_back({{seen.event.time, event::BaseReadable{base.mapped()}}, seen.seen_at});
  }
  // A late second view still shows the height of the ground.
  SetPlaces(model_, measure_.Measure(PiecesOf(model_, seen.event)), seen.event);
  if (!is_news) return;
  for (const auto& [piece, place] : PlacesOf(model_, seen.event)) told_[piece] = place;
  AddBasesSeenElsewhere(seen);
  told.push_back(std::move(seen));
}

void ViewJoiner::AddBasesSeenElsewhere(SeenEvent& seen) const {
  auto* rested = std::get_if<event::UnitRested>(&seen.event.what);
  if (rested == nullptr) return;
  const std::vector<Base>& bases = model_.units[rested->unit].bases;
  for (std::size_t base = 0; base < bases.size(); ++base) {
    if (bases[base].markers.empty()) continue;
    const MarkerId piece = bases[base].markers.front().id;
    const auto still_reads = [&](const Witness& one) {
      return !one.missed.contains(piece) && one.Reads(piece, seen.seen_at);
    };
    if (!told_.contains(piece) || std::ranges::none_of(witnesses_, still_reads)) continue;
    const bool is_listed = std::ranges::count(rested->bases, base, &SeenBase::base) > 0;
    if (!is_listed)
      AddBases({rested->unit, {{base, told_.at(piece).pose, told_.at(piece).plus_minus}}}, *rested);
  }
}

// Returns whether it is gone: its place is bare, and no camera has it anywhere.
bool ViewJoiner::NoteDeparture(const Pending& pending, MarkerId piece) {
  Witness& witness = witnesses_[pending.camera];
  const bool was_its_place = !witness.missed.contains(piece);
  witness.reported.erase(piece);
  witness.missed.insert(piece);
  measure_.Forget(pending.camera, piece);
  const Seconds last = pending.seen.seen_at + kCarriedOn;
  const auto puts_it_down = [&](const Pending& other) {
    return other.camera != pending.camera && other.seen.event.time <= last &&
           PlacesOf(model_, other.seen.event).contains(piece);
  };
  if (!was_its_place || IsReadByAnother(pending.camera, piece, last) ||
      std::ranges::any_of(pending_, puts_it_down))
    return false;
  NoteMove(piece, {});
  return told_.erase(piece) > 0;
}

void ViewJoiner::TellDeparture(Pending pending, std::vector<SeenEvent>& told) {
  if (auto* taken = std::get_if<event::BasesTakenOff>(&pending.seen.event.what)) {
    std::erase_if(taken->bases, [&](std::size_t base) {
      return !NoteDeparture(pending, PieceOf(model_, {taken->unit, base}));
    });
    if (taken->bases.empty()) return;
  } else if (!NoteDeparture(pending,
                            std::get<event::TokenTakenOff>(pending.seen.event.what).marker)) {
    return;
  }
  told.push_back({pending.seen.event, pending.seen.seen_at});
}

void ViewJoiner::TellReadability(const Pending& pending, BaseRef base,
                                 std::vector<SeenEvent>& told) {
  const MarkerId piece = PieceOf(model_, base);
  const Witness& witness = witnesses_[pending.camera];
  if (std::holds_alternative<event::BaseReadable>(pending.seen.event.what)) {
    if (told_unreadable_.erase(piece) == 0) return;
  } else if (!told_.contains(piece) || witness.missed.contains(piece) ||
             !witness.Covers(told_.at(piece).pose.at) ||
             IsReadByAnother(pending.camera, piece, pending.seen.seen_at) ||
             !told_unreadable_.emplace(piece, base).second) {
    return;
  }
  told.push_back({pending.seen.event, pending.seen.seen_at});
}

}  // namespace umpire::vision
