// What the tests of each kind of army list share.
#pragma once

#include <zip.h>

#include <map>
#include <sstream>

#include "record/army_list.h"
#include "record/numbers.h"
#include "tests/record/fixtures.h"

namespace umpire::record {

inline std::string SampleList(const std::string& name) {
  return test::ReadWhole(test::SourcePath("samples/lists/" + name));
}

inline ArmyList Imported(const std::string& bytes, const ImportOptions& options = {}) {
  return ParseArmyList(bytes, "list", ParseBase("25 mm"), options);
}

inline std::string ListRefusal(const std::string& bytes, const ImportOptions& options = {}) {
  return Refusal([&] { Imported(bytes, options); });
}

// "Name=points;" for each unit.
inline std::string NamesAndPoints(const ArmyList& list) {
  std::ostringstream text;
  for (const Unit& unit : list.units) text << unit.name << '=' << unit.points.value << ';';
  return text.str();
}

inline std::string Zipped(const std::map<std::string, std::string>& files) {
  const test::Scratch scratch;
  zip_t* archive = zip_open((scratch / "a.zip").string().c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : files) {
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                 0);
  }
  zip_close(archive);
  return test::ReadWhole(scratch / "a.zip");
}

}  // namespace umpire::record
