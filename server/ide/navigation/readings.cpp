#include "ide/navigation/readings.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "ide/navigation/excerpts.h"
#include "program/assembly_order.h"

namespace gfxasm::navigation {
namespace {

/// What `range` of the body became, once for each round.
void add_images(std::span<const ExpansionPiece> pieces, TextRange range, std::vector<TextRange>& images) {
  const auto expanded = [](const ExpansionPiece& piece, Offset in_body) {
    return piece.expanded.begin + (in_body - piece.in_body.begin);
  };
  Offset begin = no_index;
  for (const ExpansionPiece& piece : pieces) {
    if (piece.in_body.contains(range.begin))
      begin = piece.is_substitution ? piece.expanded.begin : expanded(piece, range.begin);
    if (begin == no_index || !piece.in_body.contains(range.end - 1)) continue;
    images.push_back({begin, piece.is_substitution ? piece.expanded.end : expanded(piece, range.end)});
    begin = no_index;
  }
}

/// Where the letters of `name` stand in `source`, the text that gave `piece`. LLVM may have dropped blanks or quotes.
std::optional<Span> letters_in(const Program& program, const ExpansionPiece& piece, Span source, Span name) {
  if (!piece.is_substitution || piece.is_verbatim_argument)
    return Span{source.buffer, name.range.shifted(source.range.begin - piece.expanded.begin)};
  const std::string_view letters = program.text(name);
  const size_t earlier =
      places_of(letters, program.text({name.buffer, {piece.expanded.begin, name.range.begin}})).size();
  const std::vector<TextRange> places = places_of(letters, program.text(source));
  if (earlier >= places.size()) return std::nullopt;
  return Span{source.buffer, places[earlier].shifted(source.range.begin)};
}

}  // namespace

std::vector<Span> readings_of(const Program& program, Origins& origins, const FileRange& place) {
  if (place.range.empty()) return {};
  const std::vector<bool> may_hold = origins.buffers_that_may_hold(*place.file, place.range.begin);
  std::map<Index, std::vector<TextRange>> images;
  std::set<Span> in_bodies;
  for (Index index = 0; index < may_hold.size(); ++index) {
    if (!may_hold[index]) continue;
    const Buffer& buffer = program.buffers[index];
    if (buffer.kind == BufferKind::File) {
      images[index] = {place.range};
      continue;
    }
    const Index body =
        buffer.kind == BufferKind::Macro ? program.macros[buffer.source].name.buffer : buffer.call.buffer;
    const auto in_body = images.find(body);
    if (in_body == images.end()) continue;
    std::vector<TextRange> own;
    const Span whole{index, {0, buffer.expansion.size()}};
    const TextRange body_range = origins.in_body(whole).range;
    const auto from = [&](Offset offset) {
      return std::ranges::lower_bound(in_body->second, offset, {}, &TextRange::begin);
    };
    for (const TextRange range : std::span(from(body_range.begin), from(body_range.end))) {
      const size_t count = own.size();
      if (!range.empty()) add_images(origins.pieces_in(whole), range, own);
      if (own.size() > count) in_bodies.insert({body, range});
    }
    if (!own.empty()) images[index] = std::move(own);
  }
  std::vector<Span> readings;
  for (const auto& [buffer, ranges] : images) {
    for (const TextRange range : ranges) {
      const Span span{buffer, range};
      const auto defines = [&](const Macro& macro) { return Span{macro.name.buffer, macro.body}.contains(span); };
      if (!in_bodies.contains(span) && std::ranges::none_of(program.macros, defines)) readings.push_back(span);
    }
  }
  std::ranges::stable_sort(readings, [&](Span left, Span right) { return is_read_before(program, left, right); });
  return readings;
}

TypedName typed_name(const Program& program, Origins& origins, Span name) {
  while (origins.is_expanded(name)) {
    const std::span<const ExpansionPiece> pieces = origins.pieces_in(name);
    const auto piece =
        std::ranges::find_if(pieces, [&](const ExpansionPiece& each) { return each.expanded.contains(name.range); });
    if (piece == pieces.end()) return {origins.written(name), name};
    const Span source = piece->argument ? piece->argument : Span{origins.in_body(name).buffer, piece->in_body};
    const std::optional<Span> letters = letters_in(program, *piece, source, name);
    if (!letters) return {origins.written(name), name};
    name = *letters;
  }
  return {origins.written(name)};
}

std::string line_and_file(const FileRange& place, const SourcePtr& seen_from) {
  const std::string& path = place.file->path();
  return formatted("line {}{}", place.file->line_of(place.range.begin) + 1,
                   place.file == seen_from ? "" : " of " + path.substr(path.rfind('/') + 1));
}

bool is_earlier(const FileRange& left, const FileRange& right) {
  return left.file == right.file ? left.range < right.range : left.file->path() < right.file->path();
}

}  // namespace gfxasm::navigation
