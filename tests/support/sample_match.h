// The rendered sample game, as the tests of whole matches use it.
#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/paths.h"

namespace umpire::test {

inline std::string SampleGame() { return SourcePath("samples/elm-ford/game.yaml").string(); }
inline std::string SampleVideo() { return SourcePath("samples/elm-ford/game.mp4").string(); }

// A last line with no end was cut off, and is left out.
inline std::vector<nlohmann::json> JsonLinesOf(const std::string& output) {
  std::vector<nlohmann::json> lines;
  std::istringstream stream(output.substr(0, output.rfind('\n') + 1));
  for (std::string line; std::getline(stream, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

// What happened after the set-up, a ruling each, as "move 2nd Foot too-far".
inline std::vector<std::string> StoryOf(const std::vector<nlohmann::json>& rulings) {
  std::vector<std::string> story;
  for (const nlohmann::json& ruling : rulings) {
    std::string text = ruling.at("action");
    if (text == "game" || text == "place") continue;
    if (text == "move" || text == "deploy") text += " " + ruling.at("unit").get<std::string>();
    std::set<std::string> rules;
    for (const nlohmann::json& finding : ruling.at("findings")) {
      rules.insert((finding.is_string() ? finding : finding.at("rule")).get<std::string>());
    }
    for (const std::string& rule : rules) text += " " + rule;
    story.push_back(text);
  }
  return story;
}

// The rulings that the sample was staged to give.
inline std::vector<nlohmann::json> TrueRulings() {
  return nlohmann::json::parse(ReadWhole(SourcePath("samples/elm-ford/truth.json"))).at("rulings");
}

}  // namespace umpire::test
