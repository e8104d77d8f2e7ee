#include "diagnose/written_edits.h"

#include <algorithm>

#include "base/layout.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "program/macro_arguments.h"

namespace gfxasm {
namespace {

/// After this many, no more edits of expanded text are vouched for, so that the answer stays quick.
constexpr size_t most_steps = 50'000'000;

bool meets(TextRange stretch, TextRange edited) {
  return edited.empty() ? stretch.touches(edited.begin) : stretch.overlaps(edited);
}

/// The characters that may end a macro's argument, or make it a named one.
std::string separators_in(std::string_view text) {
  std::string separators(text);
  std::erase_if(separators, [](char character) { return !contains(" \t\r\n,;=\"", {&character, 1}); });
  return separators;
}

/// True if `line` has no indentation of its own, and is no label or YAML key, whose column is chosen.
bool wants_indentation(std::string_view line) {
  const TextRange word = word_from(line, 0);
  return !word.empty() && !line.substr(word.end).starts_with(':');
}

std::string laid_out(std::string_view text, const FileRange& place) {
  const SourceFile& file = *place.file;
  const std::string_view indentation = indentation_at(file, place.range.begin);
  const bool starts_at_first_token = indentation.end() == file.text().data() + place.range.begin &&
                                     file.line_of(place.range.begin) == file.line_of(place.range.end);
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!is_line_end(text[at])) {
      result += text[at];
      continue;
    }
    if (text.substr(at).starts_with("\r\n")) ++at;
    result += line_end_at(file, place.range.begin);
    if (at + 1 == text.size() ? starts_at_first_token : wants_indentation(text.substr(at + 1))) result += indentation;
  }
  return result;
}

}  // namespace

WrittenEdits::WrittenEdits(Inquiry& inquiry, const std::vector<Finding>& findings)
    : inquiry_(inquiry), program_(inquiry.program) {
  for (const Finding& finding : findings) {
    for (const SpanFix& fix : finding.fixes) {
      for (const SpanEdit& edit : fix.edits) {
        wishes_.emplace(edit.place, edit.text);
        SpanEdit narrow = narrowed(edit);
        wishes_.emplace(narrow.place, std::move(narrow.text));
      }
    }
  }
  if (wishes_.empty()) return;
  for (Index index = 0; index < program_.buffers.size(); ++index) {
    const Buffer& buffer = program_.buffers[index];
    if (buffer.kind == BufferKind::File) {
      readings_.emplace(program_.files[buffer.source].get(), index);
      continue;
    }
    expansions_.emplace(buffer.call.buffer, index);
    if (buffer.kind == BufferKind::Macro && program_.macros[buffer.source].name.buffer != buffer.call.buffer)
      expansions_.emplace(program_.macros[buffer.source].name.buffer, index);
  }
  inactive_ = program_.inactive;
  std::ranges::sort(inactive_);
}

std::optional<Edit> WrittenEdits::of(const SpanEdit& edit) {
  // `\@` means nothing in an expansion, so this edit was made for the macro itself.
  if (contains(edit.text, "\\@") && inquiry_.origins.is_expanded(edit.place)) {
    const FileRange place = inquiry_.origins.written(edit.place);
    const bool is_exact = !inquiry_.origins.is_expanded(inquiry_.origins.in_body(edit.place)) &&
                          place.text() == program_.text(edit.place);
    return is_exact ? std::optional(Edit{place, laid_out(edit.text, place)}) : std::nullopt;
  }
  if (std::optional<Edit> whole = from_source(edit.place, edit.text, edit.text)) return whole;
  // `v[\n:\n+1]` has no one source, but the letter that makes it `s[\n:\n+1]` has.
  const SpanEdit narrow = narrowed(edit);
  return narrow.place == edit.place ? std::nullopt : from_source(narrow.place, narrow.text, narrow.text);
}

SpanEdit WrittenEdits::narrowed(SpanEdit edit) const {
  std::string_view before = program_.text(edit.place);
  std::string_view after = edit.text;
  const size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  before.remove_prefix(head);
  after.remove_prefix(head);
  const size_t tail =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
  edit.place.range = TextRange::between(edit.place.range.begin + head, edit.place.range.end - tail);
  edit.text = std::string(after.substr(0, after.size() - tail));
  return edit;
}

/// Follows `span` towards a file, through the body if it can and through an argument otherwise. `written_text` is
/// `text` as it must be spelt there.
std::optional<Edit> WrittenEdits::from_source(Span span, const std::string& text, const std::string& written_text) {
  Origins& origins = inquiry_.origins;
  if (!origins.is_expanded(span)) return in_file(span, text, written_text);
  const Index body = origins.in_body(span).buffer;
  const std::span<const ExpansionPiece> pieces =
      origins.pieces_in({span.buffer, {std::max<Offset>(span.range.begin, 1) - 1, span.range.end + 1}});
  for (const ExpansionPiece& piece : pieces) {
    if (piece.is_substitution || !piece.expanded.contains(span.range)) continue;
    const Span source{body, span.range.shifted(piece.in_body.begin - piece.expanded.begin)};
    // `\reg.l` would name a parameter `reg.l`. The `\()` that parts them does not outlast an enclosing expansion.
    const bool joins_parameter = &piece != pieces.data() && span.range.begin == piece.expanded.begin &&
                                 (&piece)[-1].parameter && !text.empty() && is_word_character(text[0]);
    if (joins_parameter && origins.is_expanded(source)) continue;
    if (auto edit = from_source(source, text, joins_parameter ? "\\()" + text : written_text)) return edit;
  }
  if (program_.buffers[span.buffer].kind == BufferKind::Irpc) return std::nullopt;
  for (const ExpansionPiece& piece : pieces) {
    if (!piece.is_verbatim_argument || piece.expanded.empty() || !piece.expanded.contains(span.range)) continue;
    if (separators_in(text) != separators_in(program_.text(span)) || (text.empty() && span.range == piece.expanded))
      continue;
    const Span source{piece.argument.buffer, span.range.shifted(piece.argument.range.begin - piece.expanded.begin)};
    if (auto edit = from_source(source, text, written_text)) return edit;
  }
  return std::nullopt;
}

std::optional<Edit> WrittenEdits::in_file(Span span, const std::string& text, const std::string& written_text) {
  const FileRange place = inquiry_.origins.written(span);
  const auto [verdict, is_new] = verdicts_.try_emplace({span, text});
  if (is_new) {
    const auto [first, last] = readings_.equal_range(place.file.get());
    verdict->second = std::all_of(
        first, last, [&](const auto& reading) { return all_copies_want({reading.second, span.range}, text); });
  }
  if (!verdict->second) return std::nullopt;
  return Edit{place, laid_out(written_text, place)};
}

bool WrittenEdits::all_copies_want(Span span, const std::string& text) {
  if (wishes_.contains({span, text}) || is_never_assembled(span)) return true;
  const std::vector<Consumer>& consumers = consumers_of(span.buffer);
  steps_ += consumers.size();
  bool is_used_up = false;
  for (const auto& [range, expansion] : consumers) {
    if (!meets(range, span.range)) continue;
    is_used_up = true;
    if (expansion == no_index) continue;
    const std::optional<std::set<Span>> copies = steps_ < most_steps ? copies_in(expansion, span) : std::nullopt;
    if (!copies || !std::ranges::all_of(*copies, [&](Span copy) { return all_copies_want(copy, text); })) return false;
  }
  return is_used_up;
}

/// Nothing if some copy is not exact, so that the effect of an edit on it is unknown.
std::optional<std::set<Span>> WrittenEdits::copies_in(Index expansion, Span span) {
  const Span whole{expansion, TextRange::between(0, program_.buffer_text(expansion).size())};
  const Index body = inquiry_.origins.in_body(whole).buffer;
  std::set<Span> copies;
  for (const ExpansionPiece& piece : inquiry_.origins.pieces_in(whole)) {
    ++steps_;
    const bool is_unmapped = piece.is_substitution && !piece.argument && !piece.in_body.empty() &&
                             !program_.text({body, piece.in_body}).starts_with('\\');
    if (is_unmapped) return std::nullopt;
    const Span source = piece.is_substitution ? piece.argument : Span{body, piece.in_body};
    if (source.buffer != span.buffer || !meets(source.range, span.range)) continue;
    if (!source.contains(span) || (piece.is_substitution && !piece.is_verbatim_argument)) return std::nullopt;
    copies.insert({expansion, span.range.shifted(piece.expanded.begin - source.range.begin)});
  }
  return copies;
}

const std::vector<WrittenEdits::Consumer>& WrittenEdits::consumers_of(Index buffer) {
  const auto [entry, is_new] = consumers_.try_emplace(buffer);
  std::vector<Consumer>& consumers = entry->second;
  if (!is_new) return consumers;
  const auto definition_of = [](const Macro& macro) { return TextRange{macro.name.range.end + 1, macro.body.end}; };
  for (const Macro& macro : program_.macros) {
    if (macro.name.buffer == buffer) consumers.push_back({definition_of(macro)});
  }
  steps_ += program_.macros.size();
  for (auto [at, last] = expansions_.equal_range(buffer); at != last; ++at) {
    const Index index = at->second;
    const Buffer& expansion = program_.buffers[index];
    if (expansion.call.buffer == buffer && expansion.kind != BufferKind::Rept) {
      const Offset name_end = word_from(program_.buffer_text(buffer), expansion.call.range.begin).end;
      consumers.push_back({{std::min(name_end + 1, expansion.call.range.end), expansion.call.range.end}, index});
    }
    if (expansion.kind != BufferKind::Macro) {
      consumers.push_back({repetition_body(program_.buffer_text(buffer), expansion.call.range), index});
    } else if (const Macro& macro = program_.macros[expansion.source]; macro.name.buffer == buffer) {
      consumers.push_back({definition_of(macro), index});
    }
  }
  return consumers;
}

/// True in a comment, and in what a conditional passed over.
bool WrittenEdits::is_never_assembled(Span span) const {
  const auto next = std::ranges::upper_bound(inactive_, Span{span.buffer, {span.range.begin, ~Offset{0}}});
  if (next != inactive_.begin() && std::prev(next)->contains(span)) return true;
  const std::string_view text = program_.buffer_text(span.buffer);
  const size_t line_begin = text.substr(0, span.range.begin).find_last_of("\r\n") + 1;
  const TextRange comment = scan_statement(text, line_begin).comment;
  return comment.begin < span.range.begin && comment.contains(span.range);
}

}  // namespace gfxasm
