#include "diagnose/redefinitions.h"

#include "base/format.h"
#include "base/lexical.h"
#include "diagnose/fault_place.h"

namespace gfxasm {
namespace {

/// Puts `_\@` after each mention of the label in one expansion of its macro.
SpanFix numbering_of(const Program& program, Index expansion, std::string_view name) {
  const std::string_view text = program.buffer_text(expansion);
  const std::string numbered = formatted("{}_\\@", name);
  SpanFix fix{.title = formatted("write '{}' throughout the macro", numbered)};
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    for (Offset at = line.range.begin; at < line.range.end; at = word_from(text, at).end + 1) {
      if (word_from(text, at).in(text) == name) fix.edits.push_back({{expansion, word_from(text, at)}, numbered});
    }
    return true;
  });
  return fix;
}

}  // namespace

void Redefinitions::explain_repeated_label(std::string_view name, Finding& finding) {
  const Program& program = inquiry_.program;
  const Buffer& buffer = program.buffers[finding.place.buffer];
  if (buffer.kind == BufferKind::File) {
    finding.message += ", because this file is included twice";
  } else if (buffer.kind != BufferKind::Macro) {
    finding.message =
        formatted("each round of the repetition defines '{}' again; use a numeric label, such as '1:'", name);
  } else if (!inquiry_.origins.substitutions_in(finding.place).empty()) {
    finding.message += ", because two calls give the label the same name";
    finding.blame = Blame::Call;
  } else {
    finding.message = formatted("each call of '{}' defines the label '{}' again; '\\@' in its name numbers the calls",
                                program.text(program.macros[buffer.source].name), name);
    const auto [entry, is_new] = fix_by_label_.try_emplace(name);
    if (is_new) entry->second = numbering_of(program, finding.place.buffer, name);
    finding.fixes = {entry->second};
  }
}

bool Redefinitions::explain(const Fault& fault, Finding& finding) {
  const Program& program = inquiry_.program;
  const std::string_view message = program.string(fault.message);
  if (!message.ends_with("already defined") && !message.starts_with("redefinition of")) return false;
  const std::string_view name = quoted_name(message);
  const std::string_view text = program.buffer_text(fault.statement.buffer);
  finding.rule = "duplicate-definition";
  finding.blame = Blame::Body;
  for (const TextRange part : split_statement(text, fault.statement.range)) {
    if (word_from(text, part.begin).in(text) != name) continue;
    finding.place.range = word_from(text, part.begin);
    break;
  }
  const std::optional<Index> symbol = symbols_.find(name);
  if (message.starts_with("macro") || !symbol || program.symbols[*symbol].first_definition == no_index) return true;
  const SymbolDefinition& first = program.definitions[program.symbols[*symbol].first_definition];
  if (!first.span) return true;
  if (first.kind == DefinitionKind::Label &&
      inquiry_.origins.written(first.span) == inquiry_.origins.written(finding.place)) {
    explain_repeated_label(name, finding);
    const Span first_call = program.buffers[first.span.buffer].call;
    if (first.span.buffer != finding.place.buffer && first_call)
      finding.notes.push_back({first_call, "it is first defined through this line"});
  } else {
    finding.notes.push_back({first.span, "it is first defined here"});
  }
  return true;
}

}  // namespace gfxasm
