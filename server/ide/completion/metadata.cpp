// Half-typed YAML does not parse, so the cursor's map is found by indentation.
#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/completion/places.h"
#include "isa/metadata_keys.h"

namespace gfxasm::completion {
namespace {

struct YamlLine {
  /// Of what follows the blanks and the dash.
  size_t column = 0;
  bool starts_entry = false;
  std::string_view content;

  std::string_view key() const { return word_from(content, 0).in(content); }
};

YamlLine read_line(std::string_view text) {
  const size_t column = std::min(text.find_first_not_of(" \t-"), text.size());
  return {column, contains(text.substr(0, column), "-"), text.substr(column)};
}

struct Neighbours {
  /// Each the nearest first.
  std::vector<YamlLine> above;
  std::vector<YamlLine> below;
};

Neighbours neighbours_of(const typing::TypedLine& line, const typing::BlockBody& body) {
  const std::string_view text = line.file->text();
  Neighbours lines;
  for (const TextRange statement : body.statements) {
    const size_t begin = text.find_last_of("\r\n", statement.begin) + 1;
    const YamlLine each = read_line(text.substr(begin, statement.end - begin));
    if (each.content.empty() && each.column > 0 && statement.in(text) != "-") continue;
    (statement.begin < line.begin ? lines.above : lines.below).push_back(each);
  }
  std::ranges::reverse(lines.above);
  return lines;
}

std::optional<isa::MetadataLevel> level_of(const YamlLine& line, const std::vector<YamlLine>& above) {
  const auto parent = std::ranges::find_if(
      above, [&](const YamlLine& each) { return each.column < line.column && !each.key().empty(); });
  if (parent == above.end()) return isa::MetadataLevel::Root;
  if (parent->key() == "amdhsa.kernels") return isa::MetadataLevel::Kernel;
  return parent->key() == ".args" ? std::optional(isa::MetadataLevel::Argument) : std::nullopt;
}

std::vector<std::string_view> keys_beside(const YamlLine& line, const Neighbours& lines) {
  std::vector<std::string_view> keys;
  for (const YamlLine& each : lines.above) {
    if (line.starts_entry || each.column < line.column) break;
    if (each.column > line.column) continue;
    keys.push_back(each.key());
    if (each.starts_entry) break;
  }
  for (const YamlLine& each : lines.below) {
    if (each.column < line.column || (each.column == line.column && each.starts_entry)) break;
    if (each.column == line.column) keys.push_back(each.key());
  }
  return keys;
}

/// For a map in braces.
std::vector<std::string_view> keys_on_line(const Site& site) {
  std::vector<std::string_view> keys;
  for (const std::string_view side : {site.line.before_word(), site.line.after_word()}) {
    for (const std::string_view pair : split(side, "{,}")) keys.push_back(read_line(pair).key());
  }
  return keys;
}

void offer_keys(const Site& site, isa::MetadataLevel level, const std::vector<std::string_view>& present) {
  for (const isa::MetadataKey& key : isa::metadata_keys(level)) {
    if (std::ranges::count(present, key.name) > 0) continue;
    const std::string name(key.name);
    const bool has_colon = site.line.after_word().starts_with(':');
    site.offers.add({.label = name,
                     .kind = Kind::MetadataKey,
                     .rank = key.is_required ? Rank::Needed : Rank::Usual,
                     .detail = key.is_required ? "required" : "",
                     .text = has_colon ? "" : name + (key.type == isa::MetadataType::Maps ? ":" : ": "),
                     .subject = {name}});
  }
}

void offer_values(const Site& site, isa::MetadataLevel level, std::string_view name) {
  const isa::MetadataKey* const key = isa::find_metadata_key(level, name);
  // YAML wants a space after the colon.
  if (key == nullptr || site.line.text[site.context.replaced.begin - 1] == ':') return;
  for (const std::string_view value : key->values) site.offers.add({.label = std::string(value)});
  if (key->type != isa::MetadataType::Boolean) return;
  for (const char* const value : {"true", "false"}) site.offers.add({.label = value});
}

}  // namespace

void offer_metadata(const Site& site) {
  const YamlLine line = read_line(std::string_view(site.line.text).substr(0, site.context.replaced.begin));
  const typing::BlockBody body = typing::innermost_body(site.line);
  const Neighbours lines = neighbours_of(site.line, body);
  if (line.content.empty() && !line.starts_entry && !body.is_closed)
    site.offers.add({.label = ".end_amdgpu_metadata",
                     .kind = Kind::Directive,
                     .rank = Rank::Rare,
                     .subject = {".end_amdgpu_metadata"}});
  const std::optional<isa::MetadataLevel> level = level_of(line, lines.above);
  if (!level || contains(line.content, "#") || contains(line.content, "}")) return;
  const bool is_in_braces = line.content.starts_with('{');
  const std::string_view pair = trimmed(line.content.substr(is_in_braces ? line.content.find_last_of("{,") + 1 : 0));
  if (pair.empty()) return offer_keys(site, *level, is_in_braces ? keys_on_line(site) : keys_beside(line, lines));
  if (pair.ends_with(':')) offer_values(site, *level, trimmed(pair.substr(0, pair.size() - 1)));
}

}  // namespace gfxasm::completion
