// Lets one build use wide vectors where the processor has them, on any system.
#pragma once

#include <opencv2/core/utility.hpp>
#include <utility>

namespace umpire {

#if defined(__x86_64__)

template <auto Loop, typename... Arguments>
[[gnu::target("avx2,fma,bmi,bmi2"), gnu::flatten]] auto WithAvx2(Arguments&&... arguments) {
  return Loop(std::forward<Arguments>(arguments)...);
}

#endif

// Calls a pixel loop, which the compiler has turned into vector code: NEON on ARM, and on x86-64
// both SSE2 and AVX2, of which OpenCV picks one. OPENCV_CPU_DISABLE=AVX2 picks the first.
template <auto Loop, typename... Arguments>
auto Vectorised(Arguments&&... arguments) {
#if defined(__x86_64__)
  static const bool kHasAvx2 =
      cv::checkHardwareSupport(CV_CPU_AVX2) && cv::checkHardwareSupport(CV_CPU_FMA3);
  if (kHasAvx2) return WithAvx2<Loop>(std::forward<Arguments>(arguments)...);
#endif
  return Loop(std::forward<Arguments>(arguments)...);
}

}  // namespace umpire
