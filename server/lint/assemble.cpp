#include "lint/assemble.h"

#include "base/lexical.h"
#include "project/directives.h"

namespace gfxasm {
namespace {

/// The target of an `.amdgcn_target` that was carried out and disagreed, as one in a conditional or a macro can.
std::optional<Settings> target_declared_instead(const Program& program) {
  for (const Fault& fault : program.faults) {
    const std::string_view statement = fault.statement ? program.text(fault.statement) : "";
    const std::optional<TextRange> id = quoted_part(statement, TextRange::between(0, statement.size()));
    if (!statement.starts_with(".amdgcn_target") || !id) continue;
    Settings declared;
    SettingsWriter writer{declared, SettingSource::Directive};
    if (read_target_id(id->in(statement), writer, {})) return declared;
  }
  return std::nullopt;
}

std::vector<AssemblyOptions> alternatives_to(const AssemblyOptions& tried, const Settings& settings,
                                             const Program& program) {
  std::vector<AssemblyOptions> alternatives;
  if (const std::optional<Settings> declared = target_declared_instead(program);
      declared && (!settings.targets || settings.targets->source >= SettingSource::Directive)) {
    AssemblyOptions& options = alternatives.emplace_back(tried);
    const Result<isa::Target> sized = isa::with_wave_size(declared->targets->value[0], tried.target.wave_size);
    options.target = sized && settings.wave_size ? *sized : declared->targets->value[0];
    options.triple = *declared->triple;
  }
  // A descriptor and metadata say how the kernel is launched. LLVM assembles its code for the default size all the
  // same.
  const SettingSource wave_source = settings.wave_size ? settings.wave_size->source : SettingSource::Default;
  if ((wave_source == SettingSource::Directive || wave_source == SettingSource::Metadata) &&
      tried.target.wave_size != tried.target.chip->default_wave_size()) {
    alternatives.emplace_back(tried).target.wave_size = tried.target.chip->default_wave_size();
  }
  return alternatives;
}

}  // namespace

AssemblyOptions assembly_options_for(const isa::Target& target, const Settings& settings) {
  return {.target = target,
          .triple = settings.triple.value_or(std::string(default_triple)),
          .defines = settings.defines,
          .define_order = settings.define_order,
          .has_cu_mode = settings.cu_mode && settings.cu_mode->value,
          .code_object_version = settings.code_object_version ? settings.code_object_version->value : 0};
}

Result<Program> assemble_as_set(const Analysis& analysis, const CheckContext& context) {
  const Settings& settings = analysis.settings;
  AssemblyRequest request{analysis.file, settings.include_folders, assembly_options_for(*analysis.target, settings)};
  request.options.wants_canonical_text = context.purpose == Purpose::Editor;
  request.options.wants_object = context.purpose == Purpose::Object;
  Result<Program> program = context.assembler.assemble(request, context.files, context.stop);
  if (!program || !program->has_errors()) return program;
  for (const AssemblyOptions& options : alternatives_to(request.options, settings, *program)) {
    request.options = options;
    Result<Program> other = context.assembler.assemble(request, context.files, context.stop);
    const bool is_same_chip = options.target.id() == analysis.target->id();
    if (other && (is_same_chip ? !other->has_errors() : !target_declared_instead(*other))) return other;
  }
  return program;
}

}  // namespace gfxasm
