#include <nlohmann/json.hpp>

#include "record/rule_set_file.h"
#include "tests/record/fixtures.h"
#include "tests/record/saved_forms.h"
#include "tests/support/process.h"

namespace umpire::record {
namespace {

using Schema = nlohmann::ordered_json;

std::filesystem::path SchemaFile() { return test::SourcePath("docs/game.schema.json"); }

// The reader answers a key or a word that is like none of its own by listing them all. `document`
// is a game file with @ where the value that `part` describes goes. Returns how many lists matched.
int ExpectReaderAgrees(const Schema& whole, const Schema& part, const std::string& document,
                       std::string (*refusal)(const std::string&) = GameRefusal) {
  int lists = 0;
  const auto expect_choices = [&](const char* value, const std::string& choices) {
    const std::string game = Replaced(document, "@", value);
    EXPECT_TRUE(Says(refusal(game), "Choose from: " + choices.substr(2) + ".")) << game;
    ++lists;
  };
  const auto descend = [&](const Schema& inner, const std::string& wrapper) {
    lists += ExpectReaderAgrees(whole, inner, Replaced(document, "@", wrapper), refusal);
  };
  if (part.contains("$ref")) {
    descend(whole.at(Schema::json_pointer(part["$ref"].get<std::string>().substr(1))), "@");
  }
  if (part.contains("items")) descend(part["items"], "[@]");
  for (const Schema& choice : part.value("anyOf", Schema::array())) descend(choice, "@");
  if (part.contains("enum")) {
    std::string words;
    for (const Schema& word : part["enum"]) words += ", " + word.get<std::string>();
    expect_choices("qqq", words);
  }
  if (part.contains("properties")) {
    std::string keys;
    for (const auto& [key, inner] : part["properties"].items()) {
      keys += ", " + key;
      descend(inner, "{" + key + ": @}");
    }
    expect_choices("{qqq: 1}", keys);
  }
  return lists;
}

TEST(GameSchema, HasJustTheKeysAndWordsThatTheReaderHas) {
  const Schema schema = Schema::parse(test::ReadWhole(SchemaFile()));
  EXPECT_GE(ExpectReaderAgrees(schema, schema, "@"), 30);
}

// Prints the name of each file that breaks the schema.
constexpr const char* kValidate = R"(
import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1], encoding="utf-8"))
jsonschema.Draft202012Validator.check_schema(schema)
for name in sys.argv[2:]:
    if not jsonschema.Draft202012Validator(schema).is_valid(yaml.safe_load(open(name, "rb"))):
        print(name.split("/")[-1])
)";

std::optional<std::string> PythonWithValidator() {
  for (const char* python : {"/usr/bin/python3", "python3"}) {
    if (test::RunProgram({python, "-c", "import jsonschema, yaml"}).status == 0) return python;
  }
  return std::nullopt;
}

TEST(RuleSetSchema, AgreesWithTheReaderAndPassesEveryShippedSet) {
  const std::filesystem::path file = test::SourcePath("docs/rule-set.schema.json");
  Schema schema = Schema::parse(test::ReadWhole(file));
  // These words are read only beside a distance.
  for (auto& part : schema["$defs"]["gap"]["properties"]) part.erase("enum");
  const auto refusal = [](const std::string& text) {
    return Refusal([&] { static_cast<void>(ParseRuleSet(text, "s")); });
  };
  EXPECT_GE(ExpectReaderAgrees(schema, schema, "@", refusal), 15);

  const test::Scratch scratch;
  test::Words command{PythonWithValidator().value(), "-c", kValidate, file};
  for (const RuleSet& set : ShippedSets())
    command.emplace_back(scratch.Write(set.source, set.text));
  command.emplace_back(scratch.Write("wrong", "{title: T, moves: [{name: run}]}"));
  EXPECT_EQ(test::RunProgram(command).out, "wrong\n");
}

TEST(GameSchema, PassesEverySampleAndWhatIsSavedButNotMistakes) {
  const std::optional<std::string> python = PythonWithValidator();
  ASSERT_TRUE(python) << "Install python3-jsonschema and python3-yaml.";
  const test::Scratch scratch;
  test::Words command{*python, "-c", kValidate, SchemaFile()};
  const auto add = [&](const std::string& text) {
    std::string name = std::to_string(command.size());
    command.emplace_back(scratch.Write(name, text));
    return name;
  };
  for (const auto& file : SampleGames()) {
    command.emplace_back(file);
    add(GameToYaml(ReadGame(file)));
  }
  std::string mistakes;
  for (const auto& [right, wrong] : {std::pair("tidy:", "tidey:"),
                                     {"tidy: 5", "tidy: -5"},
                                     {"r3: back_3", "r3: back_4"},
                                     {"{diameter: 40}", "{}"}}) {
    mistakes += add(Replaced(TestData("game.yaml"), right, wrong)) + "\n";
  }
  const test::Finished run = test::RunProgram(command);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.out, mistakes);
}

}  // namespace
}  // namespace umpire::record
