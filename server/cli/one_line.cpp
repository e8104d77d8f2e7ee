#include "cli/one_line.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "isa/encoding.h"
#include "project/config_file.h"

namespace gfxasm::cli {

Result<isa::Target> sole_target(const Invocation& invocation) {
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
  if (!settings.targets) return Error{"no target is known; name one, as in --target gfx942"};
  if (settings.targets->value.size() > 1) return Error{"this command works for one target; choose it with --target"};
  const isa::Target& target = settings.targets->value[0];
  return settings.wave_size ? isa::with_wave_size(target, settings.wave_size->value) : target;
}

Json json_of(const EncodedInstruction& instruction) {
  return {{"target", instruction.target.id()},
          {"text", instruction.canonical},
          {"encoding", isa::encoding_name(instruction.target, instruction.bytes)},
          {"bytes", hex_bytes(instruction.bytes)},
          {"words", hex_words(instruction.bytes)}};
}

std::string text_of(const EncodedInstruction& instruction) {
  Page page;
  add_encoding(page, instruction);
  return to_plain_text(page) + "\n";
}

}  // namespace gfxasm::cli
