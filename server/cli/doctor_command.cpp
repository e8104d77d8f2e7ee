#include <chrono>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/terminal.h"
#include "lint/choices.h"
#include "lint/fragments.h"
#include "project/compile_database.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::cli {
namespace {

class Stopwatch {
 public:
  double elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class TimedAssembler : public Assembler {
 public:
  Result<Program> assemble(const AssemblyRequest& request, const Files& files, std::stop_token stop) override {
    const Stopwatch watch;
    Result<Program> program = inner_->assemble(request, files, std::move(stop));
    spent_ms += watch.elapsed_ms();
    ++run_count;
    return program;
  }

  Result<std::vector<DecodedInstruction>> disassemble(const isa::Target& target,
                                                      std::span<const std::uint8_t> bytes) override {
    return inner_->disassemble(target, bytes);
  }

  double spent_ms = 0;
  size_t run_count = 0;

 private:
  std::unique_ptr<Assembler> inner_ = worker::make_supervised_assembler();
};

struct Examination {
  std::string path;
  /// Empty if no settings file governs it.
  std::string config_path;
  std::vector<Analysis> analyses;
  double total_ms = 0;
  double assembler_ms = 0;
  size_t run_count = 0;
};

/// "k.s:3"; the path alone for a place that is a whole file.
std::string where_written(const FileRange& place) {
  if (place.range == TextRange{}) return place.file->path();
  return formatted("{}:{}", place.file->path(), place.file->line_of(place.range.begin) + 1);
}

bool bears_on_settings(const Diagnostic& diagnostic) {
  return diagnostic.leaves_code_unchecked || diagnostic.rule == unusable_database_rule;
}

Json json_of_choice(const Choice& choice) {
  Json json{{"setting", choice.setting},
            {"value", choice.value},
            {"source", name_of(choice.source)},
            {"guess", choice.is_guess},
            {"reason", choice.reason},
            {"path", nullptr},
            {"line", nullptr}};
  if (const FileRange& place = choice.place; place.file) {
    json["path"] = place.file->path();
    if (place.range != TextRange{}) json["line"] = place.file->line_of(place.range.begin) + 1;
  }
  return json;
}

Json json_of_choices(const Analysis& analysis) {
  Json json{{"target", nullptr},     {"wave", nullptr},           {"targetSource", nullptr}, {"guess", false},
            {"fits", Json::array()}, {"settings", Json::array()}, {"notices", Json::array()}};
  if (analysis.target && analysis.settings.targets) {
    json["target"] = analysis.target->id();
    json["wave"] = analysis.target->wave_size;
    json["targetSource"] = name_of(analysis.settings.targets->source);
    json["guess"] = analysis.settings.is_target_guessed();
  }
  for (const isa::Chip* const chip : analysis.settings.fitting_chips) json["fits"].push_back(chip->name);
  for (const Choice& choice : choices_of(analysis)) json["settings"].push_back(json_of_choice(choice));
  for (const Diagnostic& diagnostic : analysis.diagnostics) {
    if (bears_on_settings(diagnostic))
      json["notices"].push_back({{"rule", diagnostic.rule}, {"message", diagnostic.message}});
  }
  return json;
}

void print_examination_as_json(const Examination& examined) {
  Json json{{"version", 1}, {"path", examined.path}, {"config", nullptr}};
  if (!examined.config_path.empty()) json["config"] = examined.config_path;
  json.update(json_of_choices(examined.analyses[0]));
  json["otherTargets"] = Json::array();
  for (const Analysis& other : std::span(examined.analyses).subspan(1))
    json["otherTargets"].push_back(json_of_choices(other));
  json["timings"] = {
      {"totalMs", examined.total_ms}, {"assemblerMs", examined.assembler_ms}, {"assemblerRuns", examined.run_count}};
  print_json(json);
}

void print_examination(const Examination& examined) {
  const auto print_row = [](std::string_view name, std::string_view text) {
    print(formatted("{:<9} {}\n", name, printable(text)));
  };
  print_row("file", examined.path);
  print_row("settings", examined.config_path.empty() ? "no gfxasm.toml was found" : examined.config_path);
  for (const Analysis& analysis : examined.analyses) {
    print("\n");
    if (!analysis.target) print_row("target", "none");
    for (const Choice& choice : choices_of(analysis)) {
      print_row(choice.setting, formatted("{}{}: {}{}", choice.value, choice.is_guess ? ", a guess" : "", choice.reason,
                                          choice.place.file ? formatted(" ({})", where_written(choice.place)) : ""));
    }
    for (const Diagnostic& diagnostic : analysis.diagnostics) {
      if (bears_on_settings(diagnostic))
        print_row("notice", formatted("{} ({})", diagnostic.message, where_written(diagnostic.place)));
    }
  }
  print("\n");
  print_row("time", formatted("{:.1f} ms, of which {:.1f} ms in {} of the assembler", examined.total_ms,
                              examined.assembler_ms, counted(examined.run_count, "run")));
}

}  // namespace

ExitStatus run_doctor(const Invocation& invocation) {
  if (invocation.arguments.size() != 1) return fail("'doctor' takes one file");
  const Stopwatch watch;
  const Files files;
  Configs configs(files, invocation.config_path);
  const auto file = read_input(invocation.arguments[0], invocation, files);
  if (!file) return fail(formatted("'{}': {}", file.error().path, file.error().diagnostics.at(0).message));
  TimedAssembler assembler;
  const std::shared_ptr<const Config> config = configs.config_for((*file)->path());
  const Examination examined{.path = (*file)->path(),
                             .config_path = !invocation.config_path.empty() || !config
                                                ? invocation.config_path
                                                : path_in(config->folder, std::string(config_file_name)),
                             .analyses = check_as_used(*file, {invocation.settings, configs, files, assembler}),
                             .total_ms = watch.elapsed_ms(),
                             .assembler_ms = assembler.spent_ms,
                             .run_count = assembler.run_count};
  (invocation.format == Format::Json ? print_examination_as_json : print_examination)(examined);
  return examined.analyses[0].program ? ExitStatus::Clean : ExitStatus::Unchecked;
}

}  // namespace gfxasm::cli
