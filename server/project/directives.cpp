#include "project/directives.h"

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

/// The best directive of one kind so far.
struct Declaration {
  FileRange value;
  bool is_conditional = true;

  void offer(const FileRange& other, bool other_is_conditional) {
    if (!value.file || (is_conditional && !other_is_conditional)) *this = {other, other_is_conditional};
  }
};

struct Declarations {
  Declaration target;
  Declaration version;
  Declaration wave;

  void read(const TreeFile& part) {
    const std::string_view text = part.file->text();
    for (const WrittenStatement& statement :
         part.statements({".amdgcn_target", ".amd_amdgpu_isa", ".hsa_code_object_isa", ".amdhsa_wavefront_size32"})) {
      const std::string_view name = statement.name.in(text);
      if (!name.starts_with('.')) continue;
      const TextRange value{std::min(skip_blanks(text, statement.name.end), statement.range.end), statement.range.end};
      const std::optional<TextRange> id = quoted_part(text, value);
      if (id && (name == ".amdgcn_target" || name == ".amd_amdgpu_isa") && !contains(id->in(text), "\\"))
        target.offer({part.file, *id}, statement.is_conditional);
      if (name == ".hsa_code_object_isa" && !value.empty()) version.offer({part.file, value}, statement.is_conditional);
      if (name == ".amdhsa_wavefront_size32" && parse_integer(value.in(text)))
        wave.offer({part.file, value}, statement.is_conditional);
    }
  }
};

/// Code object v2 gave these chips the next number if XNACK might be on, and v3 added its features after a `+`.
std::string in_present_spelling(std::string_view id) {
  std::string name(contains(id, ":") ? id : id.substr(0, id.find('+')));
  if (name == "gfx901" || name == "gfx903" || name == "gfx905" || name == "gfx907") --name.back();
  return name;
}

/// The chip that `.hsa_code_object_isa` numbers, as in `9, 0, 10, "AMD", "AMDGPU"`. Empty for anything else.
std::string chip_numbered(std::string_view operands) {
  const std::vector<std::string_view> parts = split(operands, ", \t");
  if (parts.size() < 3) return "";
  const auto major = parse_integer(parts[0]);
  const auto minor = parse_integer(parts[1]);
  const auto stepping = parse_integer(parts[2]);
  return major && minor && stepping ? formatted("gfx{}{}{:x}", *major, *minor, *stepping) : "";
}

/// Each value of the YAML key, which ends in its colon, on a line that is no comment.
void add_values_of(std::string_view key, const SourcePtr& file, std::vector<FileRange>& values) {
  const std::string_view text = file->text();
  const size_t last = last_place_of(text, {key});
  if (last == std::string_view::npos) return;
  constexpr size_t longest_value_bytes = 128;
  TextRange line;
  size_t comment_column = 0;
  for (size_t at = text.find(key); at <= last; at = text.find(key, at + 1)) {
    if (at >= line.end) {
      line = file->line_range(file->line_of(at));
      comment_column = line.in(text).find_first_of("#;/*");
    }
    if (at - line.begin > comment_column) continue;
    const std::string_view rest = trimmed(TextRange::between(at + key.size(), line.end).in(text));
    const std::vector<std::string_view> words = split(rest.substr(0, longest_value_bytes), " \t,}'\"");
    if (!words.empty()) values.push_back({file, TextRange::of(words[0], text)});
  }
}

std::optional<FileRange> agreed_value_of(std::string_view key, const IncludeTree& tree) {
  std::vector<FileRange> values;
  for (const TreeFile& part : tree) add_values_of(key, part.file, values);
  for (const FileRange& value : values) {
    if (value.text() != values[0].text()) return std::nullopt;
  }
  return values.empty() ? std::nullopt : std::optional(values[0]);
}

}  // namespace

Result<Done> read_target_id(std::string_view id, SettingsWriter& writer, const FileRange& place) {
  // The architecture, vendor, system and environment come first, and each may be empty.
  size_t chip_begin = 0;
  for (int field = 0; field < 4; ++field) {
    const size_t dash = id.find('-', chip_begin);
    if (dash == std::string_view::npos || !id.starts_with("amdgcn")) {
      return Error{formatted("expected a target such as \"amdgcn-amd-amdhsa--gfx942\", not \"{}\"", id)};
    }
    chip_begin = dash + 1;
  }
  const std::string_view triple = id.substr(0, chip_begin - 1);
  writer.settings.triple = triple.substr(0, triple.size() - (triple.ends_with('-') ? 1 : 0));
  return writer.set("target", in_present_spelling(id.substr(chip_begin)), place);
}

Settings settings_in_directives(const IncludeTree& tree, std::vector<Diagnostic>& errors) {
  Declarations declared;
  for (const TreeFile& part : tree) {
    if (declared.target.is_conditional) declared.read(part);
  }
  Settings settings;
  SettingsWriter writer{settings, SettingSource::Directive};
  if (const FileRange& id = declared.target.value; id.file) {
    if (const Result<Done> outcome = read_target_id(id.text(), writer, id); !outcome) {
      errors.push_back(settings_error(id, outcome.error().message));
    }
  } else if (const FileRange& numbers = declared.version.value; !declared.version.is_conditional) {
    // Old code has numbers that no chip bears now, and then the other sources decide.
    static_cast<void>(writer.set("target", in_present_spelling(chip_numbered(numbers.text())), numbers));
  }
  if (const FileRange& flag = declared.wave.value; !declared.wave.is_conditional) {
    settings.wave_size = {parse_integer(flag.text()) == 0 ? 64 : 32, SettingSource::Directive, flag};
  }
  return settings;
}

Settings settings_in_metadata(const IncludeTree& tree) {
  Settings settings;
  SettingsWriter writer{settings, SettingSource::Metadata};
  // A value may be a macro's parameter, which says nothing.
  if (const auto size = agreed_value_of(".wavefront_size:", tree))
    static_cast<void>(writer.set("wave", size->text(), *size));
  if (const auto id = agreed_value_of("amdhsa.target:", tree); id && !read_target_id(id->text(), writer, *id))
    settings.triple.reset();
  return settings;
}

}  // namespace gfxasm
