#include "diagnose/stray_characters.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/lexical.h"
#include "base/utf8.h"

namespace gfxasm {
namespace {

/// Characters that come with text pasted from a manual or a web page.
struct Lookalike {
  char32_t first;
  char32_t last;
  std::string_view name;
  std::string_view meant;
};

constexpr auto lookalikes = std::to_array<Lookalike>({
    {0x00, 0x00, "a null character", ""},
    {0x0B, 0x0B, "a vertical tab", " "},
    {0x0C, 0x0C, "a form feed", ""},
    {0x1A, 0x1A, "a DOS end-of-file mark", ""},
    {0xA0, 0xA0, "a no-break space", " "},
    {0xAD, 0xAD, "a soft hyphen", ""},
    {0xD7, 0xD7, "a multiplication sign", "*"},
    {0x2000, 0x200A, "a typographic space", " "},
    {0x200B, 0x200D, "a zero-width character", ""},
    {0x200E, 0x200F, "a text direction mark", ""},
    {0x2010, 0x2011, "a typographic hyphen", "-"},
    {0x2012, 0x2015, "a dash", "-"},
    {0x2018, 0x201B, "a smart quote", "'"},
    {0x201C, 0x201F, "a smart quote", "\""},
    {0x202A, 0x202E, "a text direction mark", ""},
    {0x202F, 0x202F, "a narrow no-break space", " "},
    {0x2060, 0x2060, "a zero-width character", ""},
    {0x2212, 0x2212, "a Unicode minus sign", "-"},
    {0x2217, 0x2217, "a Unicode asterisk", "*"},
    {0x2223, 0x2223, "a Unicode bar", "|"},
    {0x2236, 0x2236, "a ratio sign", ":"},
    {0x3000, 0x3000, "an ideographic space", " "},
    {0xFB00, 0xFB00, "a ligature", "ff"},
    {0xFB01, 0xFB01, "a ligature", "fi"},
    {0xFB02, 0xFB02, "a ligature", "fl"},
    {0xFEFF, 0xFEFF, "a byte order mark", ""},
});

struct Stray {
  TextRange range;
  std::string description;
  std::optional<std::string> meant;
};

Stray stray_at(std::string_view text, Offset offset) {
  const Character character = character_at(text, offset);
  const std::uint32_t code = character.code_point;
  const TextRange range{offset, offset + character.size_bytes};
  const auto described = [&](std::string_view name) { return formatted("{} (U+{:04X})", name, code); };
  if (code == replacement_character && character.size_bytes == 1)
    return {range, formatted("the byte 0x{:02x}", static_cast<unsigned char>(text[offset]))};
  const auto* const known =
      std::ranges::find_if(lookalikes, [&](const Lookalike& each) { return each.first <= code && code <= each.last; });
  if (known != lookalikes.end()) return {range, described(known->name), std::string(known->meant)};
  if (code >= 0xFF01 && code <= 0xFF5E)
    return {range, described("a full-width character"), std::string(1, static_cast<char>(code - 0xFF01 + '!'))};
  return {range, described(code < 0xA0 ? "a control character" : "'" + printable(range.in(text)) + "'")};
}

std::vector<Stray> strays_in(std::string_view text, TextRange statement) {
  text = text.substr(0, statement.end);
  std::vector<Stray> strays;
  bool is_in_string = false;
  for (Offset at = statement.begin; at < text.size(); at = is_in_string ? at : skip_blanks(text, at)) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '"') is_in_string = !is_in_string;
    if (is_in_string || (byte >= ' ' && byte <= '~') || byte == '\t' || is_line_end(text[at])) {
      at += is_in_string && byte == '\\' ? 2 : 1;
    } else {
      strays.push_back(stray_at(text, at));
      at = strays.back().range.end;
    }
  }
  return strays;
}

std::string advice_for(const std::string& meant) {
  if (meant.empty()) return "remove it";
  if (meant == " ") return "write a plain space";
  return meant == "'" || meant == "\"" ? "write a straight quote, " + meant : formatted("write '{}'", meant);
}

}  // namespace

bool explain_stray_character(const Program& program, Finding& finding) {
  const Index buffer = finding.statement.buffer;
  const std::vector<Stray> strays = strays_in(program.buffer_text(buffer), finding.statement.range);
  if (strays.empty()) return false;
  const Stray& first = strays.front();
  finding.place = {buffer, first.range};
  finding.rule = "invalid-character";
  finding.message = formatted("the assembler cannot read {}; {}", first.description,
                              first.meant ? advice_for(*first.meant) : "only comments and strings may hold it");
  SpanFix fix{.title = strays.size() == 1 ? advice_for(first.meant.value_or("")) : "write plain characters",
              .safety = FixSafety::Safe};
  for (const Stray& stray : strays) {
    if (stray.meant) fix.edits.push_back({{buffer, stray.range}, *stray.meant});
  }
  if (first.meant) finding.fixes = {std::move(fix)};
  return true;
}

}  // namespace gfxasm
