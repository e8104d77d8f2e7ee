// Times gfxasm beside llvm-mc. docs/performance.md describes the method.
#include <getopt.h>

#include <array>
#include <filesystem>
#include <iostream>
#include <optional>

#include "base/format.h"
#include "base/strings.h"
#include "bench/generated_kernel.h"
#include "bench/measure.h"
#include "project/discovery.h"
#include "project/file_settings.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::bench {
namespace {

constexpr std::string_view usage = R"(usage: ./dev bench [OPTIONS] [FILE or FOLDER]...
With no path, it times a generated kernel.
  --lines N    the size of the generated kernel (47000)
  --rounds N   how often each command is timed (9)
  --target T, --wave 32|64, -I DIR, -D NAME=VALUE   as for gfxasm
)";

/// A command of gfxasm that is timed. The file and its settings follow these words.
struct Row {
  std::string name;
  Command words;
};

std::vector<Row> rows(const test::Scratch& scratch) {
  return {{"lint", {"lint"}}, {"assemble", {"assemble", "-o", scratch.path("ours.o")}}};
}

struct Options {
  Settings settings;
  int lines = 47000;
  int rounds = 9;
  std::vector<std::string> paths;
};

int count_in(const std::string& word) {
  const std::optional<std::int64_t> count = parse_integer(word);
  if (!count || *count < 1 || *count > 1'000'000) throw std::runtime_error("expected 1 to 1000000, not " + word);
  return static_cast<int>(*count);
}

/// Nothing if the usage is to be shown.
std::optional<Options> read_options(int count, char** words) {
  static const std::array<option, 6> names{{{"lines", required_argument, nullptr, 'l'},
                                            {"rounds", required_argument, nullptr, 'r'},
                                            {"target", required_argument, nullptr, 't'},
                                            {"wave", required_argument, nullptr, 'w'},
                                            {"help", no_argument, nullptr, 'h'}}};
  static const std::map<int, std::string> keys{{'t', "target"}, {'w', "wave"}, {'I', "include"}, {'D', "define"}};
  Options options;
  SettingsWriter writer{options.settings, SettingSource::Option};
  for (int letter = 0; (letter = getopt_long(count, words, "I:D:h", names.data(), nullptr)) != -1;) {
    if (letter == 'l' || letter == 'r') {
      (letter == 'l' ? options.lines : options.rounds) = count_in(optarg);
    } else if (!keys.contains(letter)) {
      return std::nullopt;
    } else if (const Result<Done> outcome = writer.set(keys.at(letter), optarg); !outcome) {
      throw std::runtime_error(outcome.error().message);
    }
  }
  options.paths.assign(words + optind, words + count);
  return options;
}

/// llvm-mc's command and then each row's, all with the settings that gfxasm chooses for the file.
Result<std::vector<Command>> commands_for(const std::string& path, const Options& options,
                                          const test::Scratch& scratch) {
  const Files files;
  Configs configs(files, "");
  const auto file = files.read(path);
  if (!file) return Error{file.error().reason};
  const FileSettings chosen = settings_for(*file, options.settings, configs, files);
  if (chosen.targets.empty()) return Error{chosen.diagnostics.at(0).message};
  const isa::Target& target = chosen.targets[0];

  Command theirs = test::llvm_mc_command(target);
  theirs.insert(theirs.end(),
                {"-filetype=obj", "-o", scratch.path("theirs.o"), path, "-I" + folder_of(identity_of(path))});
  Command shared{path, "--target", target.id(), "--wave", std::to_string(target.wave_size)};
  for (const std::string& folder : chosen.settings.include_folders) {
    for (Command* const command : {&theirs, &shared}) command->push_back("-I" + folder);
  }
  for (const auto& [name, value] : chosen.settings.defines) {
    theirs.push_back(formatted("--defsym={}={}", name, value));
    shared.push_back(formatted("-D{}={}", name, value));
  }
  std::vector<Command> commands{theirs};
  for (const Row& row : rows(scratch)) {
    Command& ours = commands.emplace_back(Command{test::built_program("gfxasm")});
    ours.insert(ours.end(), row.words.begin(), row.words.end());
    ours.insert(ours.end(), shared.begin(), shared.end());
  }
  return commands;
}

/// A command that gives up early would look fast.
Result<Done> check_that_all_finish(const std::vector<Command>& commands) {
  if (test::run(commands[0]).status != 0) return Error{"llvm-mc refuses it"};
  for (size_t index = 1; index < commands.size(); ++index) {
    const test::Outcome outcome = test::run(commands[index]);
    if (outcome.status > 1 || contains(outcome.output + outcome.errors, ": error: "))
      return Error{formatted("'gfxasm {}' fails on it", commands[index][1])};
  }
  return Done{};
}

std::vector<std::string> files_to_time(const Options& options, const test::Scratch& scratch) {
  if (options.paths.empty()) return {scratch.write("generated.s", generated_kernel(options.lines))};
  const Files files;
  Configs configs(files, "");
  std::vector<std::string> found;
  for (const std::string& path : options.paths) {
    const auto more = std::filesystem::is_directory(path) ? find_assembly_files(path, configs) : std::vector{path};
    found.insert(found.end(), more.begin(), more.end());
  }
  return found;
}

void print_table(const std::vector<Row>& rows, const std::vector<Cost>& costs) {
  std::cout << formatted("{:<10} {:>10} {:>7} {:>10} {:>7}\n", "", "time, ms", "ratio", "peak, MiB", "ratio");
  for (size_t index = 0; index < costs.size(); ++index) {
    const Cost& cost = costs[index];
    std::cout << formatted("{:<10} {:>10.1f} {:>7.2f} {:>10.1f} {:>7.2f}\n",
                           index == 0 ? "llvm-mc" : rows[index - 1].name, cost.time_ms, cost.time_ms / costs[0].time_ms,
                           cost.memory_mib, cost.memory_mib / costs[0].memory_mib);
  }
}

void run(const Options& options) {
  const test::Scratch scratch;
  const std::vector<std::string> paths = files_to_time(options, scratch);
  std::vector<Cost> totals(rows(scratch).size() + 1);
  size_t timed = 0;
  for (const std::string& path : paths) {
    const Result<std::vector<Command>> commands = commands_for(path, options, scratch);
    if (const Result<Done> fit = commands ? check_that_all_finish(*commands) : commands.error(); !fit) {
      std::cerr << "left out " << path << ": " << fit.error().message << '\n';
      continue;
    }
    const std::vector<Cost> costs = measure(*commands, options.rounds);
    for (size_t index = 0; index < costs.size(); ++index) {
      totals[index].time_ms += costs[index].time_ms;
      totals[index].memory_mib = std::max(totals[index].memory_mib, costs[index].memory_mib);
    }
    ++timed;
  }
  if (timed == 0) throw std::runtime_error("there is no file to time");
  std::cout << formatted("{} of {}, median of {}\n", timed, counted(paths.size(), "file"),
                         counted(options.rounds, "round"));
  print_table(rows(scratch), totals);
}

}  // namespace
}  // namespace gfxasm::bench

int main(int count, char** words) {
  try {
    if (const auto options = gfxasm::bench::read_options(count, words)) {
      gfxasm::bench::run(*options);
      return 0;
    }
    std::cerr << gfxasm::bench::usage;
  } catch (const std::exception& failure) {
    std::cerr << "bench: " << failure.what() << '\n';
  }
  return 2;
}
