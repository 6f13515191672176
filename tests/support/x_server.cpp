#include "tests/support/x_server.h"

#include <arpa/inet.h>
#include <sys/shm.h>

#include <csignal>
#include <cstdint>
#include <opencv2/imgproc.hpp>
#include <stdexcept>

namespace umpire::test {
namespace {

// Xvfb keeps its screen as an XWD image: a header of big-endian words, a colour map, the pixels.
cv::Mat PixelsOfXwd(void* image) {
  const auto word = [&](int index) { return ntohl(static_cast<std::uint32_t*>(image)[index]); };
  const std::size_t header = word(0), line = word(12), colours = word(19);
  return {cv::Size(static_cast<int>(word(4)), static_cast<int>(word(5))), CV_8UC4,
          static_cast<char*>(image) + header + colours * 12, line};
}

}  // namespace

// The server picks a free display, and prints its number once it is ready. With -r, a key that a
// loaded machine is slow to let go does not repeat.
XServer::XServer(const std::string& size)
    : process_({"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp",
                "-noreset", "-r", "-nocursor", "-shmem"}) {
  const bool ready = Eventually([&] { return process_.OutputSoFar().ends_with('\n'); });
  const std::string said = process_.ErrorsSoFar(), key = "shmid ";
  if (!ready || said.find(key) == std::string::npos) {
    throw std::runtime_error("Xvfb did not start: " + said);
  }
  display_ = "DISPLAY=:" + std::to_string(std::stoi(process_.OutputSoFar()));
  const int segment = std::stoi(said.substr(said.find(key) + key.size()));
  memory_ = shmat(segment, nullptr, SHM_RDONLY);
  shmctl(segment, IPC_RMID, nullptr);  // It goes when both have let go of it.
  if (reinterpret_cast<std::intptr_t>(memory_) == -1) {
    throw std::runtime_error("Xvfb's screen cannot be read");
  }
  screen_ = PixelsOfXwd(memory_);
}

XServer::~XServer() {
  shmdt(memory_);
  process_.Signal(SIGTERM);  // So that it clears its socket away.
  process_.Wait();
}

cv::Mat XServer::Pixels() const {
  cv::Mat pixels;
  cv::cvtColor(screen_, pixels, cv::COLOR_BGRA2BGR);
  return pixels;
}

}  // namespace umpire::test
