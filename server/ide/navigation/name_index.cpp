#include "ide/navigation/name_index.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/navigation/readings.h"
#include "program/assembly_order.h"
#include "program/expression.h"

namespace gfxasm::navigation {
namespace {

constexpr Offset largest_excerpt_bytes = 64 << 10;

std::optional<std::int64_t> constant_of(const SymbolDefinition& definition) {
  return definition.kind == DefinitionKind::Constant ? std::optional(definition.value) : std::nullopt;
}

bool describes_kernel(const Program& program, const MetadataNode& node) {
  const auto key_of = [&](const MetadataNode& each) { return program.text({each.span.buffer, each.key}); };
  if (node.kind != MetadataKind::Scalar || (key_of(node) != ".name" && key_of(node) != ".symbol")) return false;
  const Index list = program.metadata[node.parent].parent;
  return list != no_index && key_of(program.metadata[list]) == "amdhsa.kernels";
}

}  // namespace

bool names_descriptor(std::string_view text, Offset offset) {
  return trimmed(text.substr(0, offset)).ends_with(".amdhsa_kernel");
}

Excerpts& NameIndex::excerpts_of(const SourcePtr& file) {
  Excerpts& excerpts = excerpts_.try_emplace(file->path(), file).first->second;
  // A file that the assembler did not include is read anew for each question.
  if (excerpts.file() != file && excerpts.file()->text() != file->text()) excerpts = Excerpts(file);
  return excerpts;
}

Excerpt NameIndex::excerpt_at(const SourcePtr& file, Offset offset) {
  Excerpts& excerpts = excerpts_of(file);
  // A block that is being typed has no end yet, and takes in the rest of the file.
  if (excerpts.code_at(offset).size() > largest_excerpt_bytes) return {snapshot_.syntax_of(excerpts.file())};
  return excerpts.at(offset);
}

const NameIndex::Records& NameIndex::records() {
  if (records_) return *records_;
  Records& records = records_.emplace();
  if (!snapshot_.has_program()) return records;
  const Program& program = snapshot_.program();
  records.definitions.resize(program.symbols.size());
  records.uses.resize(program.symbols.size());
  for (Index index = 0; index < program.symbols.size(); ++index) records.symbols[program.symbol_name(index)] = index;
  for (Index index = 0; index < program.definitions.size(); ++index)
    records.definitions[program.definitions[index].symbol].push_back(index);
  for (Index index = 0; index < program.uses.size(); ++index) records.uses[program.uses[index].symbol].push_back(index);
  records.inactive = program.inactive;
  std::ranges::sort(records.inactive);
  return records;
}

std::optional<Index> NameIndex::find_symbol(std::string_view name) {
  const auto found = records().symbols.find(name);
  return found == records().symbols.end() ? std::nullopt : std::optional(found->second);
}

Mention NameIndex::mention_at(Span span, Role role, Index definition) {
  TypedName typed = typed_name(snapshot_.program(), snapshot_.origins(), span);
  // An `.irpc` takes a name out of a longer word.
  if (!typed.pasted && !is_whole_name(typed.place.file->text(), typed.place.range)) typed.pasted = span;
  return {std::move(typed.place), role, span, typed.pasted, definition};
}

void NameIndex::add_symbol(std::string_view spelling, size_t name_size, std::vector<Mention>& mentions) {
  const std::optional<Index> symbol = find_symbol(spelling);
  if (!symbol) return;
  const Program& program = snapshot_.program();
  const bool is_descriptor = spelling.size() > name_size;
  const auto add = [&](Span span, Role role, Index definition, std::optional<std::int64_t> value) {
    // A name in quotes has no place on record.
    if (!span || span.range.size() != spelling.size()) return;
    span.range.end = span.range.begin + name_size;
    mentions.push_back(mention_at(span, role, definition));
    mentions.back().value = value;
  };
  for (const Index index : definitions_of(*symbol)) {
    const SymbolDefinition& definition = program.definitions[index];
    add(definition.span, is_descriptor ? Role::Descriptor : Role::Definition, index, constant_of(definition));
  }
  for (const Index index : uses_of(*symbol)) {
    const SymbolUse& use = program.uses[index];
    const bool opens_descriptor = use.role == UseRole::Declaration &&
                                  names_descriptor(program.buffer_text(use.span.buffer), use.span.range.begin);
    add(use.span, opens_descriptor ? Role::Descriptor : Role::Use, use.definition,
        use.state == UseState::Value ? std::optional(use.value) : std::nullopt);
  }
}

void NameIndex::add_metadata(std::string_view name, std::vector<Mention>& mentions) {
  const Program& program = snapshot_.program();
  for (const MetadataNode& node : program.metadata) {
    if (!describes_kernel(program, node)) continue;
    const std::string_view text = program.buffer_text(node.span.buffer);
    const Offset begin = node.span.range.begin + (is_word_character(text[node.span.range.begin]) ? 0 : 1);
    const TextRange range = TextRange::between(begin, begin + name.size());
    if (text.substr(begin).starts_with(name) && is_whole_name(text, range))
      mentions.push_back(mention_at({node.span.buffer, range}, Role::Metadata, no_index));
  }
}

void NameIndex::add_macro(std::string_view name, std::vector<Mention>& mentions) {
  const Program& program = snapshot_.program();
  for (Index index = 0; index < program.macros.size(); ++index) {
    const Span span = program.macros[index].name;
    if (program.text(span) == name) mentions.push_back(mention_at(span, Role::Definition, index));
  }
  if (mentions.empty()) return;
  for (const Buffer& buffer : program.buffers) {
    if (buffer.kind != BufferKind::Macro || program.text(program.macros[buffer.source].name) != name) continue;
    const TextRange word = word_from(program.buffer_text(buffer.call.buffer), buffer.call.range.begin);
    if (!word.empty()) mentions.push_back(mention_at({buffer.call.buffer, word}, Role::Use, buffer.source));
  }
}

const std::vector<Mention>& NameIndex::assembled(NameKind kind, std::string_view name) {
  const auto [entry, is_new] = mentions_.try_emplace({kind, std::string(name)});
  std::vector<Mention>& mentions = entry->second;
  if (!is_new || !snapshot_.has_program()) return mentions;
  if (kind == NameKind::Macro) {
    add_macro(name, mentions);
  } else {
    add_symbol(name, name.size(), mentions);
    add_symbol(std::string(name).append(descriptor_suffix), name.size(), mentions);
    add_metadata(name, mentions);
  }
  return mentions;
}

std::vector<Mention> NameIndex::assembled_at(NameKind kind, std::string_view name, const FileRange& place) {
  std::vector<Mention> found;
  for (const Mention& mention : assembled(kind, name)) {
    if (mention.place.file == place.file && mention.place.range.overlaps(place.range)) found.push_back(mention);
  }
  return found;
}

bool NameIndex::has_macro(std::string_view name) const {
  if (!snapshot_.has_program()) return false;
  const Program& program = snapshot_.program();
  return std::ranges::any_of(program.macros, [&](const Macro& macro) { return program.text(macro.name) == name; });
}

bool NameIndex::is_mnemonic(const FileRange& word) {
  const auto [entry, is_new] = mnemonics_.try_emplace(std::string(word.text()));
  if (is_new && snapshot_.has_program()) {
    const Program& program = snapshot_.program();
    for (const Instruction& instruction : program.instructions) {
      const Span span = instruction.span;
      const Span first{span.buffer, word_from(program.buffer_text(span.buffer), span.range.begin)};
      if (program.text(first) == word.text())
        entry->second.push_back(typed_name(program, snapshot_.origins(), first).place);
    }
    std::ranges::sort(entry->second, is_earlier);
  }
  return std::ranges::binary_search(entry->second, word, is_earlier);
}

bool NameIndex::is_inactive(Span span) {
  const std::vector<Span>& inactive = records().inactive;
  const auto after = std::ranges::upper_bound(inactive, Span{span.buffer, {span.range.begin, no_index}});
  return after != inactive.begin() && (after - 1)->contains(span);
}

std::vector<Span> NameIndex::readings(const FileRange& place) {
  if (!snapshot_.has_program()) return {};
  std::vector<Span> spans = readings_of(snapshot_.program(), snapshot_.origins(), place);
  const auto was_passed_over = [this](Span span) { return is_inactive(span); };
  if (!std::ranges::all_of(spans, was_passed_over)) std::erase_if(spans, was_passed_over);
  return spans;
}

Index NameIndex::definition_in_force(Index symbol, Span span) {
  const Program& program = snapshot_.program();
  const std::span<const Index> definitions = definitions_of(symbol);
  const auto after = std::ranges::partition_point(
      definitions, [&](Index index) { return is_read_before(program, program.definitions[index].span, span); });
  return after == definitions.begin() ? no_index : *(after - 1);
}

std::optional<std::int64_t> NameIndex::value_of(Span expression) {
  const Program& program = snapshot_.program();
  return evaluate(program.text(expression), [&](TextRange range) -> std::optional<std::int64_t> {
    const Span name{expression.buffer, range.shifted(expression.range.begin)};
    if (const auto uses = snapshot_.uses().uses_in(name); !uses.empty())
      return uses[0]->state == UseState::Value ? std::optional(uses[0]->value) : std::nullopt;
    const std::optional<Index> symbol = find_symbol(program.text(name));
    const Index definition = symbol ? definition_in_force(*symbol, name) : no_index;
    return definition == no_index ? std::nullopt : constant_of(program.definitions[definition]);
  });
}

}  // namespace gfxasm::navigation
