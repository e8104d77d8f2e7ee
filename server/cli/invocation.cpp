#include "cli/invocation.h"

#include <CLI/CLI.hpp>
#include <sstream>

#include "base/format.h"
#include "base/spelling.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "cli/usage.h"
#include "lint/registry.h"

namespace gfxasm::cli {
namespace {

class CommandLine {
 public:
  explicit CommandLine(std::string_view llvm_version)
      : app_("The language server and linter for AMDGPU assembly.", "gfxasm") {
    app_.set_version_flag("--version", formatted("gfxasm {} (LLVM {})", GFXASM_VERSION, llvm_version));
    app_.require_subcommand(0, 1);
    app_.footer("Exit status: 0 clean; 1 an error or a warning was found; 2 something could not be checked.");
    add_lint();
    add_commands();
    add_generate();
  }

  std::variant<Invocation, ExitStatus> read(int count, const char* const* words) {
    if (count > 1 && words[1][0] != '-' && std::ranges::count(names_, words[1]) == 0) {
      const std::optional<std::string> nearest = nearest_name(words[1], names_);
      return fail(
          formatted("unknown command '{}'{}", words[1], nearest ? did_you_mean(nearest) : "; see 'gfxasm --help'"));
    }
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text);
      print(text.str());
      return finish_output(ExitStatus::Clean);
    } catch (const CLI::ParseError& error) {
      return fail(formatted("{}; see 'gfxasm --help'", error.what()));
    }
    if (app_.get_subcommands().empty()) {
      print_error(app_.help());
      return ExitStatus::Unchecked;
    }
    if (generator_ != nullptr) {
      print(generator_(usage_of(app_)));
      return finish_output(ExitStatus::Clean);
    }
    if (const Result<Done> outcome = read_settings(); !outcome) return fail(outcome.error().message);
    return std::move(invocation_);
  }

 private:
  CLI::App& add_command(const std::string& name, const std::string& description, Command command) {
    names_.push_back(name);
    return *app_.add_subcommand(name, description)->callback([this, command] { invocation_.command = command; });
  }

  template <typename T>
  void add_choice(CLI::App& command, const std::string& name, T& value,
                  const std::vector<std::pair<std::string, T>>& choices, const std::string& description) {
    std::vector<std::string> names(choices.size());
    std::ranges::transform(choices, names.begin(), &std::pair<std::string, T>::first);
    const auto choose = [&value, choices](const std::string& word) {
      value = std::ranges::find(choices, word, &std::pair<std::string, T>::first)->second;
    };
    command.add_option_function<std::string>(name, choose, description)->check(CLI::IsMember(names))->take_last();
  }

  void add_setting(CLI::App& command, const std::string& name, const std::string& key, const std::string& value_name,
                   const std::string& description) {
    command.add_option(name, setting_values_[key], description)->type_name(value_name)->allow_extra_args(false);
  }

  void add_shared_options(CLI::App& command, std::vector<std::pair<std::string, Format>> formats = {}) {
    add_setting(command, "--target", "target", "T", "The chip, as in gfx942 or gfx90a:xnack-; lint takes several");
    add_setting(command, "--wave", "wave", "32|64", "The wave size");
    add_setting(command, "--stepping", "stepping", "a0|b0", "The stepping of gfx1250");
    add_setting(command, "--true16", "true16", "any|required|forbidden", "Whether 16-bit operands take .l and .h");
    add_setting(command, "-I", "include", "DIR", "A folder to search for includes");
    add_setting(command, "-D", "define", "NAME=VALUE", "A symbol to define");
    command
        .add_option("--config", invocation_.config_path, "The settings file to use in place of the nearest gfxasm.toml")
        ->type_name("FILE");
    formats.insert(formats.begin(), {{"text", Format::Text}, {"json", Format::Json}});
    add_choice(command, "--format", invocation_.format, formats, "The form of the output");
    add_choice(command, "--color", invocation_.colour,
               {{"auto", Colour::Auto}, {"always", Colour::Always}, {"never", Colour::Never}},
               "Whether to colour text; auto does on a terminal unless NO_COLOR is set");
  }

  void add_own_assembler(CLI::App& command, const std::string& description) {
    const auto choose = [this](const std::string& program) { invocation_.settings.assembler = program; };
    command.add_option_function<std::string>("--assembler", choose, description)->type_name("PROGRAM")->take_last();
  }

  void add_stdin_name(CLI::App& command) {
    command.add_option("--stdin-filename", invocation_.stdin_name, "The path that standard input stands for")
        ->type_name("NAME");
  }

  /// CLI11 takes `[a,b]` for a list of two, so the brackets that `decode` allows are lost; it ignores them anyway.
  void add_arguments(CLI::App& command, const std::string& name, const std::string& description) {
    command.add_option(name, invocation_.arguments, description)->required()->type_name("");
  }

  void add_rule_options(CLI::App& lint) {
    const auto add_list = [&](const std::string& name, std::vector<std::string>& ids, const std::string& description) {
      lint.add_option(name, ids, description)->type_name("RULE")->delimiter(',')->allow_extra_args(false);
    };
    add_list("--select", invocation_.settings.selected_rules, "Report only these rules, and what stops the assembler");
    add_list("--ignore", ignored_rules_, "Turn these rules off");
    const auto choose = [this](FixMode mode) {
      return [this, mode] { invocation_.fix_mode = std::max(invocation_.fix_mode, mode); };
    };
    lint.add_flag_callback("--fix", choose(FixMode::Write),
                           "Apply the safe fixes; standard input goes to standard output");
    lint.add_flag_callback("--diff", choose(FixMode::Diff), "Print the fixes as a patch, and write nothing");
    lint.add_flag_callback(
        "--unsafe-fixes", [this] { invocation_.boldest_fix = FixSafety::Unsafe; },
        "With --fix or --diff, also take fixes that may change what the code computes");
  }

  void add_gitignore_option(CLI::App& command) {
    command.add_flag("--no-gitignore", invocation_.disregards_gitignore, "Also take the files that .gitignore names");
  }

  void add_ci_options(CLI::App& lint) {
    lint.add_flag("--force-exclude", invocation_.forces_exclusion,
                  "Pass over named files too if they are excluded, ignored or not AMDGPU assembly");
    add_gitignore_option(lint);
    CLI::Option* const path =
        lint.add_option("--baseline", invocation_.baseline_path, "Report only the findings that this file lacks")
            ->type_name("FILE");
    CLI::Option* const write = lint.add_flag_callback(
        "--write-baseline", [this] { invocation_.baseline_mode = BaselineMode::Write; },
        "Record the findings in the baseline");
    lint.add_flag_callback(
            "--no-baseline", [this] { invocation_.baseline_mode = BaselineMode::Off; },
            "Disregard the baseline that gfxasm.toml names")
        ->excludes(path, write);
    write->excludes("--diff");
    lint.add_flag("--statistics", invocation_.shows_statistics, "Count the findings by rule, whatever the format");
  }

  void add_lint() {
    CLI::App& lint = add_command("lint", "Check files and folders", run_lint);
    add_arguments(lint, "PATH", "A file, a folder, or - for standard input");
    add_shared_options(lint, {{"short", Format::Short}, {"sarif", Format::Sarif}, {"github", Format::Github}});
    add_choice(lint, "--fail-on", invocation_.fail_on, {{"error", Severity::Error}, {"warning", Severity::Warning}},
               "The mildest finding that makes the exit status 1");
    add_rule_options(lint);
    add_own_assembler(lint, "Also run this clang, amdclang or llvm-mc on each file");
    add_ci_options(lint);
    add_stdin_name(lint);
    lint.add_option("-j,--jobs", invocation_.jobs, "How many files to check at once")->check(CLI::Range(1U, 1024U));
  }

  void add_isa() {
    CLI::App& isa = add_command("isa", "List a target's instructions, or compare those of two targets", run_isa);
    isa.add_option("NAME", invocation_.arguments, "A part of a mnemonic, or a pattern such as 'v_*_f16'")
        ->type_name("");
    const auto add_filter = [&](const std::string& name, std::vector<std::string>& values, const std::string& text) {
      isa.add_option(name, values, text)->allow_extra_args(false);
    };
    add_filter("--about", invocation_.wanted_phrases, "Only instructions whose description holds this text");
    add_filter("--modifier", invocation_.wanted_modifiers, "Only instructions that take this modifier");
    add_shared_options(isa);
    isa.footer("To compare two targets, give --target twice.");
  }

  void add_source_commands() {
    CLI::App& expand = add_command("expand", "Show the source after macros, repetitions and conditionals", run_expand);
    add_arguments(expand, "FILE", "The source, or - for standard input");
    CLI::App& stats =
        add_command("stats", "Show each kernel's registers, pressure, occupancy and instruction mix", run_stats);
    add_arguments(stats, "FILE", "The source, or - for standard input");
    CLI::App& fmt = add_command("fmt", "Format files and folders", run_fmt);
    add_arguments(fmt, "PATH", "A file, a folder, or - for standard input, which goes to standard output");
    fmt.add_flag("--check", invocation_.only_checks, "Write nothing, and exit with 1 if a file would change");
    fmt.add_flag("--diff", invocation_.shows_diff, "As --check, and print the changes as a patch");
    add_gitignore_option(fmt);
    CLI::App& doctor =
        add_command("doctor", "Show the settings chosen for a file, where each came from, and timings", run_doctor);
    add_arguments(doctor, "FILE", "The source, or - for standard input");
    for (CLI::App* const command : {&expand, &stats, &fmt, &doctor}) {
      add_shared_options(*command);
      add_stdin_name(*command);
    }
  }

  void add_commands() {
    CLI::App& lsp = add_command("lsp", "Run the language server on standard input and output", nullptr);
    lsp.add_flag("--stdio")->description("Accepted for clients that pass it");
    lsp.add_option("--clientProcessId")
        ->description("Likewise; the server ends with its input, or with the process that 'initialize' names");
    CLI::App& assemble = add_command("assemble", "Write the object that llvm-mc -filetype=obj would", run_assemble);
    add_arguments(assemble, "FILE", "The source, or - for standard input");
    assemble.add_option("-o,--output", invocation_.output_path, "The object, or - for standard output")
        ->type_name("OBJECT")
        ->required();
    add_shared_options(assemble);
    const auto add_query = [&](CLI::App& command, const std::string& name, const std::string& description) {
      add_arguments(command, name, description);
      add_shared_options(command);
    };
    add_query(add_command("encode", "Show the bytes of one instruction", run_encode), "INSTRUCTION", "Quote it");
    add_query(add_command("decode", "Show the instructions in some bytes", run_decode), "BYTES",
              "As 05 18 ce d1, as [0x05,0x18,0xce,0xd1], or as 32-bit words");
    CLI::App& probe =
        add_command("probe", "Show which targets accept an instruction, and why the others do not", run_probe);
    add_query(probe, "INSTRUCTION", "Quote it");
    add_own_assembler(probe, "Ask this clang, amdclang or llvm-mc");
    add_query(
        add_command("explain", "Show the page for a mnemonic, modifier, register, directive or rule", run_explain),
        "NAME", "Such as v_add_f32, op_sel, vcc or .p2align");
    add_isa();
    add_source_commands();
    add_shared_options(add_command("targets", "List the targets", run_targets));
  }

  void add_generate() {
    CLI::App& generate = add_command("generate", "Print the manual page, or the completions for a shell", nullptr);
    add_choice(generate, "KIND", generator_,
               {{"man", manual_page}, {"bash", bash_completions}, {"zsh", zsh_completions}, {"fish", fish_completions}},
               "What to print");
    generate.get_option("KIND")->required();
  }

  Result<Done> read_settings() {
    SettingsWriter writer{invocation_.settings, SettingSource::Option};
    for (const auto& [key, values] : setting_values_) {
      for (const std::string& value : values) {
        if (Result<Done> outcome = writer.set(key, value); !outcome) return outcome;
      }
    }
    const Settings& settings = invocation_.settings;
    for (const std::vector<std::string>& ids : {settings.selected_rules, ignored_rules_}) {
      for (const std::string& id : ids) {
        if (Result<Done> known = check_rule_id(id); !known) return known;
      }
    }
    for (const std::string& id : ignored_rules_) invocation_.settings.rules[id] = {std::nullopt, SettingSource::Option};
    if (!settings.targets || !settings.wave_size) return Done{};
    for (const isa::Target& target : settings.targets->value) {
      if (const Result<isa::Target> sized = isa::with_wave_size(target, settings.wave_size->value); !sized)
        return sized.error();
    }
    return Done{};
  }

  CLI::App app_;
  Invocation invocation_;
  std::string (*generator_)(const Usage&) = nullptr;
  std::vector<std::string> names_;
  std::vector<std::string> ignored_rules_;
  std::map<std::string, std::vector<std::string>> setting_values_;
};

}  // namespace

std::variant<Invocation, ExitStatus> read_command_line(int count, const char* const* words,
                                                       std::string_view llvm_version) {
  return CommandLine(llvm_version).read(count, words);
}

}  // namespace gfxasm::cli
