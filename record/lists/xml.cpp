#include "record/lists/xml.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "record/limits.h"
#include "record/text/strings.h"

namespace umpire::record {
namespace {

// Before parsing, since each tag takes far more memory as a node than as text.
void LimitTags(std::string_view text, std::string_view marks, std::string_view kind,
               Diagnostics& diagnostics) {
  const auto tags =
      std::ranges::count_if(text, [&](char c) { return marks.find(c) != std::string_view::npos; });
  if (static_cast<std::size_t>(tags) <= limit::kRosterTags) return;
  diagnostics.Stop(0, fmt::format("the {} has more than {} tags and attributes, which is the "
                                  "limit. Check that it is the right file.",
                                  kind, limit::kRosterTags));
}

// A roster's selection takes two levels, and its profiles a few more.
void LimitTreeDepth(std::size_t depth, std::string_view kind, Diagnostics& diagnostics) {
  if (depth <= 3 * limit::kNesting) return;
  diagnostics.Stop(0, fmt::format("the {} is nested more than {} deep, which is the limit. Check "
                                  "that it is the right file.",
                                  kind, limit::kNesting));
}

void DropPrefixes(pugi::xml_node node, std::size_t depth, std::string_view kind,
                  Diagnostics& diagnostics) {
  LimitTreeDepth(depth, kind, diagnostics);
  const auto drop_prefix = [](auto named) {
    const char* colon = std::strchr(named.name(), ':');
    if (colon != nullptr) named.set_name(std::string(colon + 1).c_str());
  };
  drop_prefix(node);
  for (const pugi::xml_attribute attribute : node.attributes()) drop_prefix(attribute);
  for (const pugi::xml_node child : node) DropPrefixes(child, depth + 1, kind, diagnostics);
}

void CopyJson(const nlohmann::json& from, pugi::xml_node to, std::size_t depth,
              Diagnostics& diagnostics) {
  LimitTreeDepth(depth, "roster", diagnostics);
  for (const auto& [key, value] : from.items()) {
    if (value.is_structured()) {
      CopyJson(value, to.append_child(key.c_str()), depth + 1, diagnostics);
    } else if (!value.is_null()) {
      const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
      to.append_attribute(key == "$text" ? "value" : key.c_str()) = text.c_str();
    }
  }
}

pugi::xml_document ParseXml(std::string_view text, bool is_roster, Diagnostics& diagnostics) {
  const std::string_view kind = is_roster ? "roster" : "workbook";
  LimitTags(text, "<=", kind, diagnostics);
  // pugixml expands no entity that a document defines, and fetches nothing. In a workbook, a space
  // between two styled words may stand alone.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | (is_roster ? 0 : pugi::parse_ws_pcdata),
      is_roster ? pugi::encoding_utf8 : pugi::encoding_auto);
  if (!parsed) {
    diagnostics.Stop(is_roster ? LineAt(text, parsed.offset) : 0,
                     fmt::format("this {} is damaged or cut short ({}). Save it again.", kind,
                                 parsed.description()));
  }
  DropPrefixes(document, 0, kind, diagnostics);
  return document;
}

}  // namespace

pugi::xml_document ParseRosterXml(std::string_view text, Diagnostics& diagnostics) {
  return ParseXml(text, true, diagnostics);
}

pugi::xml_document ParseWorkbookXml(std::string_view bytes, Diagnostics& diagnostics) {
  return ParseXml(bytes, false, diagnostics);
}

pugi::xml_document ParseJsonAsXml(std::string_view text, Diagnostics& diagnostics) {
  LimitTags(text, ",[{", "roster", diagnostics);
  pugi::xml_document document;
  try {
    const auto json = nlohmann::json::parse(text);
    // Some tools keep the roster without the object round it.
    CopyJson(json, json.contains("forces") ? document.append_child("roster") : document.root(), 0,
             diagnostics);
  } catch (const nlohmann::json::parse_error& error) {
    diagnostics.Stop(LineAt(text, error.byte),
                     "this roster is damaged or cut short (it is not valid JSON). Save it again.");
  } catch (const nlohmann::json::out_of_range&) {
    diagnostics.Stop(0, "this roster holds a number that is far too large. Save it again.");
  }
  return document;
}

}  // namespace umpire::record
