#include "overlay/phones/qr_code.h"

#include <array>
#include <qrcodegen.hpp>

namespace umpire::overlay::phones {

QrModules QrCodeOf(const std::string& text) {
  constexpr int kMargin = 4;
  const auto code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::MEDIUM);
  QrModules modules;
  for (int y = -kMargin; y < code.getSize() + kMargin; ++y) {
    modules.emplace_back();
    for (int x = -kMargin; x < code.getSize() + kMargin; ++x)
      modules.back().push_back(code.getModule(x, y));
  }
  return modules;
}

std::string QrCodeForTerminal(const std::string& text) {
  constexpr std::array kBlocks{" ", "▀", "▄", "█"};
  const QrModules modules = QrCodeOf(text);
  std::string lines;
  for (std::size_t y = 0; y + 1 < modules.size(); y += 2) {
    lines += "\x1b[30;107m";
    for (std::size_t x = 0; x < modules.size(); ++x)
      lines += kBlocks.at((modules[y][x] ? 1 : 0) + (modules[y + 1][x] ? 2 : 0));
    lines += "\x1b[0m\n";
  }
  return lines;
}

}  // namespace umpire::overlay::phones
