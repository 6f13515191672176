#include "overlay/phones/photo_desk.h"

#include <opencv2/imgproc.hpp>

#include "overlay/phones/limits.h"
#include "record/numbers.h"
#include "rules/table/measure.h"

namespace umpire::overlay::phones {
namespace {

using calibration::PixelPoint;

std::vector<PixelPoint> PixelsIn(const Json& list, std::size_t count, cv::Size size) {
  std::vector<PixelPoint> pixels;
  for (const Json& at : list) {
    pixels.push_back({std::clamp(at.at(0).get<double>(), 0., size.width - 1.),
                      std::clamp(at.at(1).get<double>(), 0., size.height - 1.)});
  }
  if (pixels.size() != count) throw InputError(fmt::format("That needs {} points.", count));
  return pixels;
}

Json BasesInPhoto(const session::PairedPhoto& paired) {
  Json bases = Json::array();
  for (const auto& [base, place] : paired.survey.bases) {
    const Unit& unit = paired.game.units[base.unit];
    Json points = Json::array();
    for (const TablePoint corner : OutlineOf(unit.bases[base.base], place.pose)) {
      if (const auto at = Project(paired.survey.fitted.camera, corner, place.seen.height))
        points.push_back({std::round(at->u), std::round(at->v)});
    }
    bases.push_back(
        {{"points", points}, {"colour", CssColour(session::ColourOf(paired.game, unit.owner))}});
  }
  return bases;
}

}  // namespace

std::unique_lock<std::mutex> PhotoDesk::Serve() {
  std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) throw InputError("Another photo is being worked on. Try again in a moment.");
  return lock;
}

PhotoDesk::Dispute& PhotoDesk::DisputeOf(const std::string& phone, bool needs_evidence) {
  const auto found = std::ranges::find(disputes_, phone, &Dispute::phone);
  if (found == disputes_.end()) throw InputError("That photo is no longer here. Send it again.");
  if (needs_evidence && !found->ruler->View().evidence)
    throw InputError("Measure something first.");
  return *found;
}

std::string PhotoDesk::Open(const std::string& phone, std::string_view bytes, const Game& game) {
  const auto lock = Serve();
  auto ruler =
      std::make_unique<session::PhotoDispute>(vision::DecodePhoto(bytes, "The photo"), game);
  std::erase_if(disputes_, [&](const Dispute& one) { return one.phone == phone; });
  if (disputes_.size() == kMostPhotosKept) disputes_.pop_front();
  const session::PhotoView& view =
      disputes_.emplace_back(Dispute{phone, std::move(ruler)}).ruler->View();
  Json corners = Json::array();
  for (const PixelPoint at : view.paper.corners) corners.push_back({at.u, at.v});
  return JsonText({{"width", view.picture.colour.cols},
                   {"height", view.picture.colour.rows},
                   {"byMarkers", view.paired != nullptr},
                   {"corners", corners},
                   {"bases", view.paired ? BasesInPhoto(*view.paired) : Json::array()}});
}

std::string PhotoDesk::Measure(const std::string& phone, const Json& ruler, DisplayUnit display) {
  const auto lock = Serve();
  Dispute& dispute = DisputeOf(phone);
  const session::PhotoView& view = dispute.ruler->View();
  const cv::Size size = view.picture.colour.size();
  if (!view.paired) {
    session::PaperInPhoto paper{
        PixelsIn(ruler.at("corners"), session::PaperInPhoto::kCorners, size)};
    if (const std::size_t chosen = WholeIn(ruler.at("paper"), 0, 2))
      paper.size = static_cast<calibration::Paper>(chosen - 1);
    if (paper != view.paper) dispute.ruler->Ask(session::request::SetPaper{paper});
  }
  session::PhotoRuler wanted{.ends = PixelsIn(ruler.at("ends"), 2, size), .display = display};
  if (const auto limit = ruler.at("limit").get<std::string>(); !limit.empty())
    wanted.limit = record::ParseLength(limit, display);
  dispute.ruler->Ask(session::request::SetRuler{wanted});
  dispute.is_kept = false;
  if (!view.evidence) throw InputError(view.refusal.empty() ? view.paper_refusal : view.refusal);
  const vision::Evidence& evidence = *view.evidence;
  return JsonText({{"between", evidence.from_name + " to " + evidence.to_name},
                   {"figure", FormatMeasurement(evidence.length, evidence.plus_minus, display)},
                   {"verdict", vision::VerdictOf(evidence)}});
}

std::string PhotoDesk::Photo(const std::string& phone) {
  constexpr double kLongestSide = 4096;
  const auto lock = Serve();
  const cv::Mat& whole = DisputeOf(phone).ruler->View().picture.colour;
  const double scale = std::min(1., kLongestSide / std::max(whole.cols, whole.rows));
  cv::Mat smaller;
  cv::resize(whole, smaller, {}, scale, scale, cv::INTER_AREA);
  return vision::EncodeJpeg(smaller);
}

std::string PhotoDesk::EvidencePicture(const std::string& phone) {
  const auto lock = Serve();
  return vision::EncodeJpeg(DisputeOf(phone, true).ruler->DrawEvidence());
}

std::optional<session::request::KeepPicture> PhotoDesk::TakeEvidence(const std::string& phone) {
  const auto lock = Serve();
  Dispute& dispute = DisputeOf(phone, true);
  if (std::exchange(dispute.is_kept, true)) return std::nullopt;
  const vision::Evidence& evidence = *dispute.ruler->View().evidence;
  return session::request::KeepPicture{
      fmt::format("{} to {}: {}. {}", evidence.from_name, evidence.to_name,
                  FormatMeasurement(evidence.length, evidence.plus_minus, evidence.display),
                  vision::VerdictOf(evidence)),
      vision::EncodePng(dispute.ruler->DrawEvidence())};
}

}  // namespace umpire::overlay::phones
