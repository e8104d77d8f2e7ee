// Times gfxasm beside llvm-mc. docs/performance.md describes the method.
#include <getopt.h>

#include <array>
#include <filesystem>
#include <iostream>
#include <optional>

#include "base/format.h"
#include "base/strings.h"
#include "bench/editor.h"
#include "bench/generated_kernel.h"
#include "bench/measure.h"
#include "bench/scaling.h"
#include "project/discovery.h"
#include "project/file_settings.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::bench {
namespace {

constexpr std::string_view usage = R"(usage: ./dev bench [OPTIONS] [FILE or FOLDER]...
With no path, it times a generated kernel. Several files are timed as one `lint`, on two cores.
  --lines N    the size of the generated kernel (47000)
  --rounds N   how often each command is timed (9)
  --edits N    how many edits the server gets (200); 0 leaves it out
  --scaling    time ten times the input, in place of any file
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
  int edits = 200;
  bool is_scaling = false;
  /// The settings, as options of gfxasm.
  Command words;
  std::vector<std::string> paths;
};

int count_in(const std::string& word) {
  const std::optional<std::int64_t> count = parse_integer(word);
  if (!count || *count < 1 || *count > 1'000'000) throw std::runtime_error("expected 1 to 1000000, not " + word);
  return static_cast<int>(*count);
}

/// Nothing if the usage is to be shown.
std::optional<Options> read_options(int count, char** words) {
  static const std::array<option, 8> names{{{"edits", required_argument, nullptr, 'e'},
                                            {"scaling", no_argument, nullptr, 's'},
                                            {"lines", required_argument, nullptr, 'l'},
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
    } else if (letter == 'e') {
      options.edits = std::string(optarg) == "0" ? 0 : count_in(optarg);
    } else if (letter == 's') {
      options.is_scaling = true;
    } else if (!keys.contains(letter)) {
      return std::nullopt;
    } else if (const Result<Done> outcome = writer.set(keys.at(letter), optarg); !outcome) {
      throw std::runtime_error(outcome.error().message);
    } else {
      options.words.insert(options.words.end(),
                           {letter < 'a' ? formatted("-{:c}", letter) : "--" + keys.at(letter), optarg});
    }
  }
  options.paths.assign(words + optind, words + count);
  return options;
}

/// What gfxasm chooses for the file, with its one target.
Result<Settings> settings_of(const std::string& path, const Options& options) {
  const Files files;
  Configs configs(files, "");
  const auto file = files.read(path);
  if (!file) return Error{file.error().reason};
  const FileSettings chosen = settings_for(*file, options.settings, configs, files);
  if (chosen.targets.empty()) return Error{"nothing names its target; give --target"};
  Settings settings = chosen.settings;
  settings.targets = {{chosen.targets[0]}};
  return settings;
}

/// llvm-mc's command and then each row's.
std::vector<Command> commands_for(const std::string& path, const Settings& settings, const test::Scratch& scratch) {
  const isa::Target& target = settings.targets->value[0];
  Command theirs = test::llvm_mc_command(target);
  theirs.insert(theirs.end(),
                {"-filetype=obj", "-o", scratch.path("theirs.o"), path, "-I" + folder_of(identity_of(path))});
  Command shared{path, "--target", target.id(), "--wave", std::to_string(target.wave_size)};
  for (const std::string& folder : settings.include_folders) {
    for (Command* const command : {&theirs, &shared}) command->push_back("-I" + folder);
  }
  for (const auto& [name, value] : settings.defines) {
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

void time_file(const std::string& path, const Options& options, const test::Scratch& scratch) {
  const Result<Settings> settings = settings_of(path, options);
  if (!settings) throw std::runtime_error(settings.error().message);
  const std::vector<Command> commands = commands_for(path, *settings, scratch);
  if (const Result<Done> fit = check_that_all_finish(commands); !fit) throw std::runtime_error(fit.error().message);
  const std::vector<Cost> costs = measure(commands, options.rounds);
  std::cout << formatted("median of {}\n", counted(options.rounds, "round"));
  print_table(rows(scratch), costs);
  if (options.edits == 0) return;

  const EditorCost cost = measure_editing(path, *settings, options.edits);
  std::cout << formatted("\nfrom an edit, 90th percentile over {}\n", counted(options.edits, "edit"));
  for (const auto& [name, time_ms] :
       {std::pair{"diagnostic", cost.diagnostic_ms}, std::pair{"hover", cost.hover_ms},
        std::pair{"completion", cost.completion_ms}, std::pair{"all rules", cost.findings_ms}}) {
    std::cout << formatted("{:<10} {:>10.1f} {:>7.3f}\n", name, time_ms, time_ms / costs[0].time_ms);
  }
  std::cout << formatted("peak of server and worker: {:.0f} MiB after a tenth of the edits, {:.0f} MiB after all\n",
                         cost.early_memory_mib, cost.memory_mib);
}

void time_together(const std::vector<std::string>& paths, const Options& options, const test::Scratch& scratch) {
  constexpr int jobs = 2;
  std::vector<Command> theirs;
  Command ours{test::built_program("gfxasm"), "lint", "--jobs", std::to_string(jobs)};
  ours.insert(ours.end(), options.words.begin(), options.words.end());
  for (const std::string& path : paths) {
    const Result<Settings> settings = settings_of(path, options);
    const Command command = settings ? commands_for(path, *settings, scratch)[0] : Command{};
    if (!settings || test::run(command).status != 0) {
      std::cerr << "left out " << path << ": " << (settings ? "llvm-mc refuses it" : settings.error().message) << '\n';
      continue;
    }
    theirs.push_back(command);
    ours.push_back(path);
  }
  if (theirs.empty()) throw std::runtime_error("there is no file to time");
  if (const Result<Done> fit = check_that_all_finish({theirs[0], ours}); !fit)
    throw std::runtime_error(fit.error().message);
  const std::vector<double> times = measure_batches({theirs, {ours}}, jobs, options.rounds);
  std::cout << formatted("{} of {}, median of {}\n", theirs.size(), counted(paths.size(), "file"),
                         counted(options.rounds, "round"))
            << formatted("llvm-mc, two at a time {:>10.1f} ms\nlint --jobs 2          {:>10.1f} ms {:>7.2f}\n",
                         times[0], times[1], times[1] / times[0]);
}

void run(const Options& options) {
  if (options.is_scaling) return print_scaling(options.rounds);
  const test::Scratch scratch;
  const std::vector<std::string> paths = files_to_time(options, scratch);
  if (paths.size() == 1) return time_file(paths[0], options, scratch);
  time_together(paths, options, scratch);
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
