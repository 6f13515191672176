#include <fmt/format.h>

#include "app/commands/commands.h"
#include "record/rule_set_file.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

void RunSets(const Arguments& arguments) {
  if (!arguments.Has("NAME")) {
    for (const RuleSet& set : record::ShippedSets())
      fmt::print("{:<10}suits {}\n", set.source, set.suits);
    return;
  }
  const RuleSet* set = record::FindShippedSet(arguments.One("NAME"));
  if (set == nullptr) throw InputError(record::NoSuchSet(arguments.One("NAME")));
  fmt::print("{}", set->text);
}

}  // namespace

Subcommand SetsCommand() {
  return {.name = "sets",
          .summary = "List the rule sets for other games, or print one to copy and edit",
          .example = "umpire sets squads",
          .parameters = {{.name = "NAME", .help = "The set to print"}},
          .run = RunSets};
}

}  // namespace umpire::app
