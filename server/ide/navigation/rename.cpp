#include "ide/navigation/rename.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "ide/navigation/definition.h"
#include "ide/navigation/mentions.h"
#include "ide/navigation/parameters.h"
#include "ide/navigation/readings.h"
#include "ide/navigation/registers.h"
#include "isa/directives.h"
#include "isa/instructions.h"
#include "isa/register_names.h"

namespace gfxasm::navigation {
namespace {

using Places = std::vector<FileRange>;

Error pasted_error(std::string_view name, const FileRange& place) {
  return {formatted("'{}' is pasted together in a macro, as '{}' on {}", name, place.text(), line_and_file(place))};
}

/// Where `part` stands in the statements of each expansion, also in those that a conditional passed over.
std::vector<Span> expanded_places(const Program& program, std::string_view part) {
  std::vector<Span> spans;
  for (Index buffer = 0; buffer < program.buffers.size(); ++buffer) {
    if (program.buffers[buffer].kind == BufferKind::File) continue;
    const std::string_view text = program.buffer_text(buffer);
    if (!contains(text, part)) continue;
    for_each_statement(text, 0, [&](const StatementExtent& line) {
      for (const TextRange range : places_of(part, line.range.in(text)))
        spans.push_back({buffer, range.shifted(line.range.begin)});
      return true;
    });
  }
  return spans;
}

bool is_in_call(Snapshot& snapshot, Span span) {
  const std::string_view text = snapshot.program().buffer_text(span.buffer);
  return snapshot.names().has_macro(word_from(text, statement_on_line(text, span.range.begin).begin).in(text));
}

/// Refuses if an expansion makes the name out of pieces, or makes a longer name out of a mention. An argument that only
/// ever becomes a piece of another name is no mention, and is dropped.
Result<Done> check_expansions(Snapshot& snapshot, std::string_view name, std::vector<Mention>& mentions) {
  const Program& program = snapshot.program();
  std::map<size_t, Span> pieces;
  std::vector<bool> is_seen_whole(mentions.size());
  for (const Span span : expanded_places(program, name)) {
    const std::string_view text = program.buffer_text(span.buffer);
    const bool is_whole = is_whole_name(text, span.range);
    const TypedName typed = typed_name(program, snapshot.origins(), span);
    if (typed.pasted && is_whole) return pasted_error(name, typed.place);
    const auto mention = std::ranges::lower_bound(mentions, typed.place, is_earlier, &Mention::place);
    if (mention == mentions.end() || mention->place != typed.place) continue;
    // An argument that is only handed on to another macro has not yet become anything.
    if (is_whole && !mention->span && !is_in_call(snapshot, span)) is_seen_whole[mention - mentions.begin()] = true;
    if (!is_whole) pieces.emplace(mention - mentions.begin(), Span{span.buffer, word_around(text, span.range.begin)});
  }
  for (const auto& [index, word] : pieces) {
    if (mentions[index].span || is_seen_whole[index]) {
      return Error{formatted("'{}' is pasted into '{}' in a macro, on {}", name, program.text(word),
                             line_and_file(snapshot.origins().written(word)))};
    }
    mentions[index].place = {};
  }
  std::erase_if(mentions, [](const Mention& mention) { return !mention.place.file; });
  return Done{};
}

/// True if `pattern`, such as `tile_\n\()_end`, has letters of its own and its substitutions can make it `name`.
bool can_become(std::string_view pattern, std::string_view name) {
  std::vector<std::string> letters(1);
  for (Offset at = 0; at < pattern.size();) {
    if (pattern.substr(at).starts_with("\\()")) {
      at += 3;
    } else if (pattern[at] == '\\') {
      at = std::max(word_from(pattern, at + 1).end, at + 2);
      letters.emplace_back();
    } else {
      letters.back() += pattern[at++];
    }
  }
  if (letters.size() == 1 || joined(letters, "").empty() || !name.starts_with(letters.front())) return false;
  size_t at = 0;
  for (const std::string& part : std::span(letters).first(letters.size() - 1)) {
    at = name.find(part, at);
    if (at == std::string_view::npos) return false;
    at += part.size();
  }
  return name.substr(at).ends_with(letters.back());
}

bool has_call_that_never_ran(Scope& scope, const Excerpt& excerpt, Offset offset) {
  const syntax::Block* const macro = excerpt.document.blocks().macro_at(offset - excerpt.base);
  if (macro == nullptr) return !scope.snapshot().has_program();
  const std::vector<Mention> calls = mentions_of(scope, NameKind::Macro, macro->name.in(excerpt.document.text()));
  return std::ranges::any_of(calls, [](const Mention& call) { return call.role == Role::Use && !call.span; });
}

/// What a call that was never expanded would paste cannot be seen, so any word that may become the name counts.
Result<Done> check_unexpanded(Scope& scope, std::string_view name) {
  for (const SourcePtr& file : scope.sources()) {
    for (const TextRange backslash : places_of("\\", file->text())) {
      const Excerpt excerpt = scope.names().excerpt_at(file, backslash.begin);
      const std::optional<syntax::Token> token = excerpt.token_at(backslash.begin);
      if (!token || !token->is_pasted || !can_become(token->whole.in(file->text()), name)) continue;
      if (has_call_that_never_ran(scope, excerpt, backslash.begin)) {
        return Error{formatted("'{}' may be pasted together in a macro, as '{}' on {}, by a call that is not assembled",
                               name, token->whole.in(file->text()), line_and_file({file, token->whole}))};
      }
    }
  }
  return Done{};
}

Result<Places> places_of_name(Scope& scope, const Subject& subject) {
  const std::string& name = subject.names[0];
  std::vector<Mention> mentions = mentions_of(scope, subject.name_kind(), name);
  if (mentions.empty()) return Places{};
  for (const Mention& mention : mentions) {
    if (mention.pasted) return pasted_error(name, mention.place);
  }
  if (subject.kind == SubjectKind::Symbol && scope.snapshot().analysis().settings.defines.contains(name))
    return Error{formatted("'{}' is set by the settings or the build, which a rename cannot reach", name)};
  if (scope.snapshot().has_program()) {
    if (const Result<Done> whole = check_expansions(scope.snapshot(), name, mentions); !whole) return whole.error();
  }
  if (const Result<Done> whole = check_unexpanded(scope, name); !whole) return whole.error();
  Places places;
  for (Mention& mention : mentions) places.push_back(std::move(mention.place));
  return places;
}

Result<Done> check_spelling(const Subject& subject, std::string_view name) {
  const bool starts_well = !name.empty() && !is_digit(name[0]) && name[0] != '$' &&
                           (name[0] != '.' || (name.size() > 1 && !is_digit(name[1])));
  if (!starts_well || !std::ranges::all_of(name, is_word_character))
    return Error{formatted("'{}' is no valid name: use letters, digits, '_' and '.', and no digit first", name)};
  if (subject.kind == SubjectKind::Parameter) return Done{};
  if (register_named(name) || !isa::chips_with_special_register(name).empty())
    return Error{formatted("'{}' is a register", name)};
  if (name.starts_with(".amdgcn.") || name.ends_with(descriptor_suffix))
    return Error{formatted("'{}' would collide with the names that the assembler makes", name)};
  if (subject.kind != SubjectKind::Macro) return Done{};
  if (!isa::chips_with_mnemonic(isa::split_mnemonic(name).name).empty())
    return Error{formatted("'{}' would collide with the instruction of that name", name)};
  if (isa::find_directive(lower_case(name)) != nullptr)
    return Error{formatted("'{}' would collide with the directive of that name", name)};
  return Done{};
}

/// A place that has the name already, or would take it for a parameter.
std::optional<FileRange> collision(Scope& scope, const Subject& subject, const Places& places, std::string_view name) {
  if (subject.kind == SubjectKind::Parameter) return clash_with_parameter(scope, subject.parameter, name);
  if (subject.kind == SubjectKind::Macro) {
    if (const Places macros = macro_definitions(scope, name); !macros.empty()) return macros[0];
    if (const auto& pasted = scope.names().assembled(NameKind::Macro, name); !pasted.empty()) return pasted[0].place;
  } else if (const std::vector<Mention> mentions = mentions_of(scope, NameKind::Symbol, name); !mentions.empty()) {
    return std::ranges::min(mentions, {}, &Mention::role).place;
  }
  for (const FileRange& place : places) {
    if (const std::optional<FileRange> parameter = bare_parameter_at(scope, place, name)) return parameter;
  }
  return std::nullopt;
}

}  // namespace

Result<Subject> prepare_rename(Scope& scope, const Cursor& cursor) {
  const std::optional<Subject> subject = subject_at(scope, cursor);
  if (!subject) return Error{"there is no symbol, label, macro or parameter here to rename"};
  if (subject->kind == SubjectKind::Parameter) return *subject;
  if (subject->kind == SubjectKind::Register)
    return Error{formatted("'{}' is a register, which cannot be renamed", subject->place.text())};
  if (subject->kind == SubjectKind::Include) return Error{"an included file cannot be renamed from here"};
  if (subject->names.empty()) return Error{formatted("'{}' is a number, not a name", subject->place.text())};
  if (subject->names[0] != subject->place.text()) return pasted_error(subject->names[0], subject->place);
  const Result<Places> places = places_of_name(scope, *subject);
  if (!places) return places.error();
  if (std::ranges::count(*places, subject->place) == 0)
    return Error{formatted("'{}' is pasted into a longer name by the macro that it is passed to", subject->names[0])};
  if (definitions_of_name(scope, *subject).empty())
    return Error{formatted("'{}' is not defined in this file or in those that it includes", subject->names[0])};
  return *subject;
}

Result<Places> places_to_rename(Scope& scope, const Subject& subject, std::string_view new_name) {
  if (new_name == subject.place.text()) return Places{};
  if (const Result<Done> spelled = check_spelling(subject, new_name); !spelled) return spelled.error();
  Result<Places> places = subject.kind == SubjectKind::Parameter
                              ? Result<Places>(mentions_of_parameter(scope, subject.parameter))
                              : places_of_name(scope, subject);
  if (!places || places->empty()) return places;
  if (const std::optional<FileRange> other = collision(scope, subject, *places, new_name))
    return Error{formatted("'{}' would collide with the same name on {}", new_name, line_and_file(*other))};
  if (subject.kind == SubjectKind::Symbol &&
      scope.snapshot().analysis().settings.defines.contains(std::string(new_name)))
    return Error{formatted("'{}' would collide with a symbol that the settings define", new_name)};
  return places;
}

}  // namespace gfxasm::navigation
