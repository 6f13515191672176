// Part of every program that is built with ThreadSanitizer, which cannot see the locks of OpenCV's
// thread pool.
#include <opencv2/core/utility.hpp>

namespace {

[[maybe_unused]] const bool kOpenCvThreadsAreOff = [] {
  cv::setNumThreads(0);
  return true;
}();

}  // namespace
