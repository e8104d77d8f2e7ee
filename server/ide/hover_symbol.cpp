#include "ide/hover_symbol.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "base/text_forms.h"
#include "ide/navigation/definition.h"
#include "ide/navigation/mentions.h"
#include "ide/navigation/readings.h"
#include "ide/navigation/registers.h"

namespace gfxasm {
namespace {

using namespace navigation;

constexpr size_t most_values = 16;
constexpr size_t most_pasted_names = 8;
constexpr size_t most_comment_lines = 20;
constexpr size_t most_enclosing_expressions = 32;

/// Each once, in the order in which they first came.
class Values {
 public:
  void add(std::string value) {
    if (seen_.insert(value).second && shown_.size() < most_values) shown_.push_back(std::move(value));
  }
  void add(std::optional<std::int64_t> number) {
    if (!number) return;
    add(std::to_string(*number));
    number_ = *number;
  }
  void add(std::optional<Register> registers) {
    if (registers) add(name_of(*registers));
  }

  bool empty() const { return seen_.empty(); }
  std::string text() const {
    if (seen_.size() == 1 && number_ > 9) return formatted("{} ({:#x})", number_, number_);
    const size_t hidden = seen_.size() - shown_.size();
    return joined(shown_, ", ") + (hidden > 0 ? formatted(" and {} more", hidden) : "");
  }

 private:
  std::set<std::string> seen_;
  std::vector<std::string> shown_;
  std::int64_t number_ = 0;
};

bool is_compound(const syntax::Node& node) {
  using syntax::NodeKind;
  return node.kind == NodeKind::Binary || node.kind == NodeKind::Unary || node.kind == NodeKind::Parenthesized ||
         node.kind == NodeKind::Call;
}

class SymbolPage {
 public:
  SymbolPage(Snapshot& snapshot, const Cursor& cursor)
      : snapshot_(snapshot), names_(snapshot.names()), scope_(snapshot, files_), cursor_(cursor) {}

  std::optional<Hover> write() && {
    if (!names_.excerpts_of(cursor_.file).may_be_code(cursor_.offset)) return std::nullopt;
    const std::optional<Subject> subject = is_on_operator() ? std::nullopt : subject_at(scope_, cursor_);
    const auto is = [&](SubjectKind kind) { return subject && subject->kind == kind; };
    if (is(SubjectKind::Macro)) return macro_hover(*subject);
    if (is(SubjectKind::Symbol)) add_symbol(*subject);
    if (is(SubjectKind::Parameter)) add_parameter(*subject);
    add_expressions();
    add_register();
    if (values_.lines.empty() && notes_.blocks.empty()) return std::nullopt;
    Hover hover{.range = *range_};
    if (!values_.lines.empty()) hover.page.add(std::move(values_));
    for (Page::Block& block : notes_.blocks) hover.page.add(std::move(block));
    return hover;
  }

 private:
  bool is_on_operator() const {
    const std::string_view rest = std::string_view(cursor_.file->text()).substr(cursor_.offset);
    return !rest.empty() && contains("+-*/%&^<>", rest.substr(0, 1)) && !rest.starts_with("//") &&
           !rest.starts_with("/*");
  }

  void add_line(TextRange range, std::string_view what, const Values& values) {
    if (values.empty()) return;
    if (!range_) range_ = range;
    values_.lines.push_back(formatted("{} = {}", on_one_line(what), values.text()));
  }

  void add_comment(const FileRange& definition) {
    const std::string comment =
        names_.excerpt_at(definition.file, definition.range.begin).comment_at(definition.range.begin);
    std::vector<std::string_view> lines = split(comment, "\n");
    if (lines.size() > most_comment_lines) {
      lines.resize(most_comment_lines);
      lines.emplace_back("...");
    }
    if (lines.size() == 1) notes_.add(Text(lines[0]));
    // Longer comments hold tables and lists, which would not survive being filled.
    if (lines.size() > 1) notes_.add(comment_block(lines));
  }

  static CodeBlock comment_block(const std::vector<std::string_view>& lines) {
    CodeBlock block;
    for (const std::string_view line : lines) block.lines.push_back(formatted("// {}", line));
    return block;
  }

  std::string statement_at(const FileRange& place) {
    const Offset begin = names_.excerpt_at(place.file, place.range.begin).statement_begin(place.range.begin);
    return on_one_line(scan_statement(place.file->text(), begin).range.in(place.file->text()));
  }

  std::optional<Hover> macro_hover(const Subject& subject) {
    const std::vector<FileRange> definitions = definitions_of_name(scope_, subject);
    if (definitions.empty()) return std::nullopt;
    const std::vector<Index> seen = definitions_seen(scope_, subject);
    // If another macro defines it, only the expansion has its name and parameters as they are.
    const Span name = seen.empty() ? Span{} : snapshot_.program().macros[seen[0]].name;
    const std::string_view text = name ? snapshot_.program().buffer_text(name.buffer) : definitions[0].file->text();
    const Offset begin = name ? name.range.begin : definitions[0].range.begin;
    notes_.add(CodeBlock{{".macro " + on_one_line(scan_statement(text, begin).range.in(text))}});
    add_comment(definitions[0]);
    if (definitions[0] != subject.place)
      notes_.add(formatted("Defined on {}.", line_and_file(definitions[0], cursor_.file)));
    return Hover{std::move(notes_), subject.place.range};
  }

  void add_values(const Subject& subject, const std::string& name) {
    std::vector<Mention> here = names_.assembled_at(NameKind::Symbol, name, subject.place);
    if (std::ranges::count(here, Role::Definition, &Mention::role) > 0)
      std::erase_if(here, [](const Mention& mention) { return mention.role != Role::Definition; });
    Values values;
    for (const Mention& mention : here) values.add(mention.value);
    if (here.empty() && written_role(scope_, NameKind::Symbol, subject.place) != Role::Definition) {
      const std::vector<Span> readings = names_.readings(subject.place);
      for (const Span reading : readings) values.add(names_.value_of(reading));
      if (readings.empty()) {
        for (const Mention& mention : names_.assembled(NameKind::Symbol, name)) values.add(mention.value);
      }
      if (!values.empty()) {
        notes_.add(readings.empty() ? "The assembler never came to this line; that is what the symbol is elsewhere."
                                    : "The assembler did not work this out; it is the value in force at this line.");
      }
    }
    add_line(subject.place.range, name, values);
  }

  void add_facts(const std::vector<Index>& definitions) {
    const Program& program = snapshot_.program();
    Values registers;
    for (const Index index : definitions) registers.add(alias_defined_by(snapshot_, index));
    if (!registers.empty()) notes_.add(Text("It names ").code(registers.text()).plain("."));
    const SymbolDefinition& first = program.definitions[definitions[0]];
    if (!first.span) notes_.add("It is set by the settings, as with -D.");
    if (definitions.size() > 1 || first.kind != DefinitionKind::Label) return;
    if (program.extent != Extent::Whole || first.address.section >= program.sections.size()) return;
    notes_.add(Text("A label at ")
                   .code(formatted("{}+{:#x}", program.string(program.sections[first.address.section]),
                                   first.address.offset_bytes))
                   .plain("."));
  }

  void add_symbol(const Subject& subject) {
    range_ = subject.place.range;
    for (const std::string& name : std::span(subject.names).first(std::min(subject.names.size(), most_pasted_names)))
      add_values(subject, name);
    if (subject.names.size() > most_pasted_names)
      values_.lines.push_back(formatted("; and {} more", subject.names.size() - most_pasted_names));
    const std::vector<Index> seen = definitions_seen(scope_, subject);
    if (!seen.empty()) add_facts(seen);
    const std::vector<FileRange> definitions = definitions_of_name(scope_, subject);
    if (definitions.empty()) return;
    add_comment(definitions[0]);
    if (definitions[0] == subject.place) return;
    notes_.add(Text(formatted("{} on {}: ", seen.size() > 1 ? "First defined" : "Defined",
                              line_and_file(definitions[0], cursor_.file)))
                   .code(statement_at(definitions[0])));
  }

  void add_parameter(const Subject& subject) {
    TextRange range = subject.place.range;
    if (range.begin > 0 && cursor_.file->text()[range.begin - 1] == '\\') --range.begin;
    range_ = range;
    Values arguments;
    for (const Span reading : names_.readings({cursor_.file, range})) {
      const Program& program = snapshot_.program();
      if (snapshot_.origins().substitutions_in(reading).empty() || subject.place == subject.parameter) continue;
      const std::string text = reading.range.empty() ? "nothing" : on_one_line(program.text(reading));
      const std::optional<std::int64_t> value = names_.value_of(reading);
      arguments.add(value && !parse_integer(text) ? formatted("{} ({})", text, *value) : text);
    }
    add_line(range, range.in(cursor_.file->text()), arguments);
    notes_.add(Text("A parameter of ").code(statement_at(subject.parameter)));
  }

  bool add_expression(TextRange range) {
    const FileRange place{cursor_.file, range};
    Values values;
    for (const Span reading : names_.readings(place)) values.add(names_.value_of(reading));
    if (values.empty()) values.add(evaluate(place.text()));
    add_line(range, place.text(), values);
    return !values.empty();
  }

  /// On an operator or a bracket, what that joins; and always the widest expression that has a value.
  void add_expressions() {
    const Excerpt excerpt = names_.excerpt_at(cursor_.file, cursor_.offset);
    const std::string_view text = cursor_.file->text();
    const Offset offset = cursor_.offset - excerpt.base;
    std::vector<TextRange> around;
    for (const syntax::Node& node : excerpt.document.nodes_at(offset)) {
      const TextRange range = excerpt.in_file(node.range);
      const bool is_signed_number = node.kind == syntax::NodeKind::Unary && parse_integer(range.in(text));
      if (is_compound(node) && node.range.contains(offset) && !is_signed_number) around.push_back(range);
    }
    if (around.empty() || around.size() > most_enclosing_expressions) return;
    if (!is_word_character(text[cursor_.offset]) && text[cursor_.offset] != '\\') {
      add_expression(around.back());
      around.pop_back();
    }
    for (const TextRange range : around) {
      if (add_expression(range)) return;
    }
  }

  void add_register() {
    const std::optional<FileRange> place = register_around(scope_, cursor_);
    if (!place) return;
    Values registers;
    bool is_plain = register_named(place->text()).has_value();
    for (const Span reading : names_.readings(*place)) {
      const std::optional<Register> named = register_at(snapshot_, reading);
      const std::optional<Register> physical = physical_register_at(snapshot_, reading);
      is_plain = is_plain && physical == named;
      registers.add(physical);
      if (named && !physical) registers.add(name_of(*named) + " of an unknown bank");
    }
    if (!is_plain) add_line(place->range, place->text(), registers);
  }

  Snapshot& snapshot_;
  NameIndex& names_;
  Files files_;
  Scope scope_;
  const Cursor& cursor_;
  CodeBlock values_;
  Page notes_;
  std::optional<TextRange> range_;
};

}  // namespace

std::optional<Hover> hover_symbol(Snapshot& snapshot, const Cursor& cursor) {
  return SymbolPage(snapshot, cursor).write();
}

}  // namespace gfxasm
