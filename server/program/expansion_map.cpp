#include "program/expansion_map.h"

#include <algorithm>

#include "base/lexical.h"
#include "program/macro_arguments.h"

namespace gfxasm {
namespace {

struct Binding {
  Span name;
  Span value;
};

/// Walks a body and its expansion side by side.
class Aligner {
 public:
  Aligner(const Program& program, Index buffer, Span body)
      : program_(program),
        is_alternate_(program.buffers[buffer].is_alternate),
        substitutes_bare_words_(is_alternate_ && !program.buffers[buffer].keeps_bare_words),
        expanded_(program.buffer_text(buffer)),
        body_text_(program.buffer_text(body.buffer).substr(0, body.range.end)),
        body_(body.range) {
    map_.body_buffer = body.buffer;
    // LLVM ends an expansion with `.endmacro` or `.endr`, which has no counterpart in the body.
    expanded_ = expanded_.substr(0, expanded_.rfind(".end"));
  }

  bool is_done() const { return at_ >= expanded_.size(); }

  /// Returns false if it made no headway.
  bool align_once(const std::vector<Binding>& bindings) {
    const Offset start = at_;
    for (Offset in_body = body_.begin; in_body < body_.end;) in_body = align_next(in_body, bindings);
    ++iteration_;
    return at_ > start;
  }

  ExpansionMap finish(size_t expanded_size) {
    map_.pieces.push_back({.expanded = TextRange::between(at_, expanded_size),
                           .in_body = {body_.end, body_.end},
                           .is_substitution = true});
    return std::move(map_);
  }

 private:
  Offset align_next(Offset in_body, const std::vector<Binding>& bindings) {
    const std::string_view rest = body_text_.substr(in_body);
    if (rest.starts_with("\\()")) return substitute({in_body, in_body + 3}, 0);
    if ((rest.starts_with("\\@") || rest.starts_with("\\+")) && at_ < expanded_.size() && is_digit(expanded_[at_])) {
      return substitute({in_body, in_body + 2}, number_size());
    }
    const bool has_backslash = rest.starts_with('\\');
    if (!has_backslash && !substitutes_bare_words_) {
      return copy(TextRange::between(in_body, in_body + std::min(rest.find_first_of("\\\n\r", 1), rest.size())));
    }
    const TextRange word = word_from(body_text_, in_body + (has_backslash ? 1 : 0));
    const auto binding =
        std::ranges::find(bindings, word.in(body_text_), [&](const Binding& each) { return program_.text(each.name); });
    if (binding == bindings.end()) return copy({in_body, std::max(word.end, in_body + 1)});
    const bool has_joiner = is_alternate_ && body_text_.substr(word.end).starts_with('&');
    return put_in({in_body, word.end + (has_joiner ? 1 : 0)}, *binding);
  }

  Offset number_size() const {
    Offset end = at_ + (expanded_.substr(at_).starts_with('-') ? 1 : 0);
    while (end < expanded_.size() && is_digit(expanded_[end])) ++end;
    return end - at_;
  }

  Offset substitute(TextRange in_body, Offset size) {
    map_.pieces.push_back(
        {.expanded = {at_, at_ + size}, .in_body = in_body, .is_substitution = true, .iteration = iteration_});
    at_ += size;
    return in_body.end;
  }

  /// LLVM drops the spaces between an argument's tokens, and the quotes or angle brackets around a string.
  Offset put_in(TextRange in_body, const Binding& binding) {
    const std::string_view value = program_.text(binding.value);
    Offset size = 0;
    if (is_alternate_ && value.starts_with('%')) {
      size = number_size();
    } else {
      for (const char character : value) size += at_ + size < expanded_.size() && expanded_[at_ + size] == character;
    }
    const bool is_verbatim = expanded_.substr(at_, size) == value;
    substitute(in_body, size);
    map_.pieces.back().argument = binding.value;
    map_.pieces.back().parameter = binding.name;
    map_.pieces.back().is_verbatim_argument = is_verbatim;
    return in_body.end;
  }

  Offset copy(TextRange in_body) {
    if (!expanded_.substr(at_).starts_with(in_body.in(body_text_))) return give_up_on_line(in_body.begin);
    ExpansionPiece* const last = map_.pieces.empty() ? nullptr : &map_.pieces.back();
    if (last != nullptr && !last->is_substitution && last->in_body.end == in_body.begin) {
      last->in_body.end = in_body.end;
      last->expanded.end += in_body.size();
    } else {
      map_.pieces.push_back({.expanded = {at_, at_ + in_body.size()}, .in_body = in_body, .iteration = iteration_});
    }
    at_ += in_body.size();
    return in_body.end;
  }

  Offset give_up_on_line(Offset in_body) {
    const auto line_end = [](std::string_view text, size_t from) {
      return static_cast<Offset>(std::min(text.find_first_of("\r\n", from), text.size()));
    };
    const Offset size = line_end(expanded_, at_) - at_;
    const Offset body_end = line_end(body_text_, in_body);
    // If both stand at a line end and still differ, only passing over the body's makes headway.
    return substitute({in_body, size == 0 && body_end == in_body ? in_body + 1 : body_end}, size);
  }

  const Program& program_;
  bool is_alternate_;
  bool substitutes_bare_words_;
  std::string_view expanded_;
  std::string_view body_text_;
  TextRange body_;
  Offset at_ = 0;
  std::uint32_t iteration_ = 0;
  ExpansionMap map_;
};

ExpansionMap map_macro(const Program& program, Index buffer) {
  const Buffer& expansion = program.buffers[buffer];
  const Macro& macro = program.macros[expansion.source];
  const std::vector<TextRange> arguments = arguments_by_parameter(program, buffer);
  std::vector<Binding> bindings;
  for (const MacroParameter& parameter : program.parameters_of(macro)) {
    const TextRange argument = arguments[bindings.size()];
    const bool takes_default = argument.empty() && !parameter.default_value.empty();
    bindings.push_back(
        {{macro.name.buffer, parameter.name},
         takes_default ? Span{macro.name.buffer, parameter.default_value} : Span{expansion.call.buffer, argument}});
  }
  Aligner aligner(program, buffer, {macro.name.buffer, macro.body});
  aligner.align_once(bindings);
  return aligner.finish(expansion.expansion.size());
}

/// What the variable of an `.irp` or `.irpc` stands for in each round.
std::vector<Binding> rounds_of(const Program& program, const Buffer& expansion) {
  const Span opening = expansion.call;
  const std::string_view text = program.buffer_text(opening.buffer).substr(0, opening.range.end);
  const TextRange name = word_from(text, skip_blanks(text, word_from(text, opening.range.begin).end));
  const Offset list_begin = std::min(skip_blanks(text, name.end) + 1, opening.range.end);
  std::vector<Binding> rounds;
  const auto add = [&](TextRange value) { rounds.push_back({{opening.buffer, name}, {opening.buffer, value}}); };
  for (const Argument& item : split_arguments(text, {list_begin, opening.range.end}, {expansion.is_alternate})) {
    if (expansion.kind == BufferKind::Irp) {
      add(item.value);
      continue;
    }
    const TextRange letters = quoted_part(text, item.value).value_or(item.value);
    for (Offset at = letters.begin; at < letters.end; ++at) add({at, at + 1});
  }
  return rounds;
}

ExpansionMap map_repetition(const Program& program, Index buffer) {
  const Buffer& expansion = program.buffers[buffer];
  const Span opening = expansion.call;
  Aligner aligner(program, buffer,
                  {opening.buffer, repetition_body(program.buffer_text(opening.buffer), opening.range)});
  if (expansion.kind != BufferKind::Rept) {
    for (const Binding& round : rounds_of(program, expansion)) aligner.align_once({round});
  }
  while (!aligner.is_done() && aligner.align_once({})) {
  }
  return aligner.finish(expansion.expansion.size());
}

}  // namespace

std::span<const ExpansionPiece> ExpansionMap::pieces_in(TextRange range) const {
  auto first = std::ranges::partition_point(pieces, [&](const ExpansionPiece& piece) {
    return piece.expanded.end < range.begin || (piece.expanded.end == range.begin && !piece.expanded.empty());
  });
  if (first == pieces.end()) --first;
  auto last = first + 1;
  while (last != pieces.end() && (last->expanded.begin < range.end || last->expanded.end == range.end)) ++last;
  return {first, last};
}

Span ExpansionMap::body_of(TextRange range) const {
  const std::span<const ExpansionPiece> overlapped = pieces_in(range);
  const auto in_body = [](const ExpansionPiece& piece, Offset offset) {
    return std::min(piece.in_body.begin + (std::max(offset, piece.expanded.begin) - piece.expanded.begin),
                    piece.in_body.end);
  };
  const ExpansionPiece& first = overlapped.front();
  const ExpansionPiece& last = overlapped.back();
  const Offset begin = first.is_substitution ? first.in_body.begin : in_body(first, range.begin);
  const Offset end = last.is_substitution ? last.in_body.end : in_body(last, range.end);
  return {body_buffer, {begin, std::max(begin, end)}};
}

ExpansionMap map_expansion(const Program& program, Index buffer) {
  return program.buffers[buffer].kind == BufferKind::Macro ? map_macro(program, buffer)
                                                           : map_repetition(program, buffer);
}

}  // namespace gfxasm
