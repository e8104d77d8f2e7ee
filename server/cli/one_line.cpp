#include "cli/one_line.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "ide/field_views.h"
#include "isa/encoding.h"
#include "project/config_file.h"
#include "project/wave_size.h"

namespace gfxasm::cli {
namespace {

constexpr size_t table_width = 80;

Json json_of(const std::vector<isa::Field>& fields) {
  Json list = Json::array();
  for (const isa::Field& field : fields) {
    Json bits = Json::array();
    for (const isa::BitRun run : field.bits) bits.push_back(Json::array({run.high, run.low}));
    list.push_back(
        {{"name", field.name}, {"bits", std::move(bits)}, {"value", field.value}, {"meaning", field.meaning}});
  }
  return list;
}

}  // namespace

Result<Settings> chosen_settings(const Invocation& invocation) {
  Settings settings = invocation.settings;
  const Files files;
  Configs configs(files, invocation.config_path);
  if (const auto config = settings.targets && invocation.config_path.empty() ? nullptr : configs.config_for("-")) {
    if (!config->errors.empty()) {
      const Diagnostic& error = config->errors[0];
      return Error{formatted("{}:{}: {}", error.place.file->path(),
                             error.place.file->line_of(error.place.range.begin) + 1, error.message)};
    }
    settings.fill_from(config->settings);
  }
  return settings;
}

Result<std::vector<isa::Target>> chosen_targets(const Invocation& invocation) {
  const Result<Settings> chosen = chosen_settings(invocation);
  if (!chosen) return chosen.error();
  const Settings& settings = *chosen;
  std::vector<isa::Target> targets;
  if (!settings.targets) return targets;
  for (const isa::Target& target : settings.targets->value) {
    const Result<isa::Target> sized = with_wave_size_of(target, settings);
    if (!sized) return sized.error();
    targets.push_back(*sized);
  }
  return targets;
}

Result<std::optional<isa::Target>> target_if_any(const Invocation& invocation) {
  const Result<std::vector<isa::Target>> targets = chosen_targets(invocation);
  if (!targets) return targets.error();
  if (targets->size() > 1) return Error{"this command works for one target; choose it with --target"};
  return targets->empty() ? std::nullopt : std::optional(targets->front());
}

Result<isa::Target> sole_target(const Invocation& invocation) {
  const Result<std::optional<isa::Target>> target = target_if_any(invocation);
  if (!target) return target.error();
  if (const std::optional<isa::Target>& chosen = *target) return *chosen;
  return Error{"no target is known; name one, as in --target gfx942"};
}

Json json_of(const EncodedInstruction& instruction) {
  return {{"target", instruction.target.id()},
          {"text", instruction.canonical},
          {"encoding", isa::encoding_name(instruction.target, instruction.bytes)},
          {"bytes", hex_bytes(instruction.bytes)},
          {"words", hex_words(instruction.bytes)},
          {"fields", json_of(fields_of(instruction))}};
}

std::string text_of(const EncodedInstruction& instruction) {
  Page page{{CodeBlock{{instruction.canonical}}}};
  add_encoding(page, instruction);
  page.add(field_table(fields_of(instruction), table_width));
  return to_plain_text(page) + "\n";
}

}  // namespace gfxasm::cli
