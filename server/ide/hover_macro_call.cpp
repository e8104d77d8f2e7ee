#include "ide/hover_macro_call.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr size_t most_lines = 24;
constexpr size_t most_bytes_on_a_line = 20;
constexpr size_t widest_aligned_text = 48;

struct Emission {
  Address address;
  std::string_view text;
  std::span<const std::uint8_t> bytes;
};

CodeBlock listing_of(std::span<const Emission> emissions) {
  const std::span<const Emission> shown = emissions.first(std::min(emissions.size(), most_lines));
  size_t width = 0;
  for (const Emission& emission : shown) width = std::max(width, std::min(emission.text.size(), widest_aligned_text));
  CodeBlock listing;
  for (const Emission& emission : shown) {
    const auto bytes = emission.bytes.first(std::min(emission.bytes.size(), most_bytes_on_a_line));
    listing.lines.push_back(formatted("{:<{}}  ; {}{}", emission.text, width, hex_bytes(bytes),
                                      bytes.size() < emission.bytes.size() ? " ..." : ""));
  }
  if (shown.size() < emissions.size())
    listing.lines.push_back(formatted("; and {} more", emissions.size() - shown.size()));
  return listing;
}

/// The last value that the call gave to each symbol.
CodeBlock assignments_by(const Program& program, Index call) {
  std::vector<const SymbolDefinition*> last;
  for (const SymbolDefinition& definition : program.definitions) {
    if (definition.kind != DefinitionKind::Constant || !definition.span ||
        !descends_from(program, definition.span, call))
      continue;
    const auto earlier = std::ranges::find(last, definition.symbol, &SymbolDefinition::symbol);
    if (earlier != last.end()) {
      *earlier = &definition;
    } else if (last.size() < most_lines) {
      last.push_back(&definition);
    }
  }
  CodeBlock block;
  for (const SymbolDefinition* const definition : last) {
    block.lines.push_back(formatted("{} = {}", program.symbol_name(definition->symbol), definition->value));
  }
  return block;
}

}  // namespace

std::optional<Hover> hover_macro_call(Snapshot& snapshot, const Cursor& cursor) {
  const Program& program = snapshot.program();
  const std::vector<Index> calls = macro_calls_at(program, snapshot.origins(), *cursor.file, cursor.offset);
  if (calls.empty()) return std::nullopt;
  const Buffer& call = program.buffers[calls[0]];

  std::vector<Emission> emissions;
  for (const Instruction& instruction : program.instructions) {
    const Form& form = program.form_of(instruction);
    if (descends_from(program, instruction.span, calls[0]))
      emissions.push_back({instruction.address, program.string(form.canonical), form.bytes()});
  }
  const size_t instruction_count = emissions.size();
  for (const CodeData& data : program.code_data) {
    if (descends_from(program, data.span, calls[0]))
      emissions.push_back({data.address, program.text(data.span), program.bytes_of(data)});
  }
  if (program.extent == Extent::Whole) std::ranges::stable_sort(emissions, {}, &Emission::address);
  size_t size_bytes = 0;
  for (const Emission& emission : emissions) size_bytes += emission.bytes.size();

  Hover hover{.range = snapshot.origins().written(call.call).range};
  const std::string amount =
      emissions.empty() ? "no code"
      : emissions.size() == instruction_count
          ? formatted("{}, {}", counted(instruction_count, "instruction"), counted(size_bytes, "byte"))
          : counted(size_bytes, "byte");
  hover.page.add(
      Text("This call of ").code(program.text(program.macros[call.source].name)).plain(" emits " + amount + "."));
  if (!emissions.empty()) {
    hover.page.add(listing_of(emissions));
  } else if (CodeBlock assignments = assignments_by(program, calls[0]); !assignments.lines.empty()) {
    hover.page.add("It sets:");
    hover.page.add(std::move(assignments));
  }
  if (std::ranges::any_of(program.faults, [&](const Fault& fault) {
        return fault.is_error() && fault.statement && descends_from(program, fault.statement, calls[0]);
      })) {
    hover.page.add("Lines with errors are left out.");
  }
  if (calls.size() > 1) hover.page.add(formatted("This line is reached {} times; that is the first.", calls.size()));
  return hover;
}

}  // namespace gfxasm
