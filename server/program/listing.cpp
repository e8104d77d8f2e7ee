#include "program/listing.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>

#include "base/lexical.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "program/masks.h"

namespace gfxasm {
namespace {

constexpr int statements_that_tell = 40;
constexpr std::string_view section_heading = "Disassembly of section ";
constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

size_t count_hex_digits(std::string_view text) {
  return std::min(text.find_first_not_of(hex_digits), text.size());
}

bool is_heading(std::string_view line) {
  const size_t format = line.find("file format ");
  return (format != std::string_view::npos && trimmed(line.substr(0, format)).ends_with(':')) ||
         starts_with_any(line, {section_heading, "Dump of assembler code ", "End of assembler dump", "In archive ",
                                "Extracting offload bundle"});
}

/// True for a heading under which no code follows, up to the next heading.
bool opens_table(std::string_view line) {
  if (line.starts_with(section_heading)) {
    return starts_with_any(line.substr(section_heading.size()),
                           {".note", ".rodata", ".data", ".bss", ".dyn", ".gnu", ".hash", ".comment", ".symtab",
                            ".strtab", ".shstrtab", ".debug", ".rel", ".got", ".AMDGPU", ".eh_frame", ".llvm"});
  }
  return starts_with_any(line, {"architecture: ", "Program Header:", "Dynamic Section:", "SYMBOL TABLE:", "Idx Name ",
                                "DYNAMIC ", "RELOCATION RECORDS ", "Contents of section ", "OFFLOADING IMAGE "});
}

/// The name in `0000000000001000 <name>:`, `<name>:` or the older `0000000000001000 name:`.
std::optional<std::string_view> listed_label(std::string_view line) {
  const size_t digits = count_hex_digits(line);
  const bool has_address = digits >= 8 && line.substr(digits).starts_with(' ');
  if (has_address) line = trimmed(line.substr(digits));
  if (line.starts_with('<') && line.ends_with(">:")) return line.substr(1, line.size() - 3);
  return has_address && line.ends_with(':') ? std::optional(line.substr(0, line.size() - 1)) : std::nullopt;
}

/// The size of `0000000000000044:` before a relocation, or of a debugger's `=> 0x00007f01 <k+4>:`; 0 if neither is
/// there.
size_t address_column_size(std::string_view line) {
  const size_t start = line.starts_with("=> ") ? 3 : 0;
  const size_t digits_start = start + (line.substr(start).starts_with("0x") ? 2 : 0);
  const size_t end = digits_start + count_hex_digits(line.substr(digits_start));
  if (end - digits_start < 8 || !is_digit(line[start])) return 0;
  if (line.substr(end).starts_with(':')) return end + 1;
  const size_t close = line.substr(end).starts_with(" <") ? line.find(">:", end) : std::string_view::npos;
  return close == std::string_view::npos ? 0 : close + 2;
}

/// Calls `visit` with each line that is not blank, trimmed. Demangled names may hold what looks like a comment.
template <typename Visitor>
void for_each_listed_line(std::string_view text, Visitor visit) {
  for (size_t begin = text.starts_with(utf8_byte_order_mark) ? utf8_byte_order_mark.size() : 0; begin < text.size();) {
    const size_t end = std::find_if(text.begin() + begin, text.end(), is_line_end) - text.begin();
    const std::string_view line = trimmed(text.substr(begin, end - begin));
    if (!line.empty() && !visit(line)) return;
    begin = end + 1;
  }
}

class ListingMasker {
 public:
  explicit ListingMasker(std::string_view text) : text_(text), masked_(text) {}

  std::string run() {
    for_each_listed_line(text_, [&](std::string_view line) {
      mask_line(line);
      return true;
    });
    for (const StatementExtent& branch : branches_) number_if_ambiguous(branch);
    return std::move(masked_);
  }

 private:
  void mask_line(std::string_view line) {
    const TextRange range = TextRange::of(line, text_);
    if (line.starts_with(';') || line.starts_with("//")) return;
    const bool is_title = is_heading(line) || opens_table(line);
    if (is_title) is_in_table_ = opens_table(line);
    if (line.ends_with("_metadata")) is_in_metadata_ = !line.starts_with(".end");
    if (is_title || is_in_table_ || line == "Sections:" || (line == "..." && !is_in_metadata_)) {
      blank_out(masked_, range);
    } else if (const std::optional<std::string_view> name = listed_label(line)) {
      mask_label(range, TextRange::of(*name, text_));
    } else {
      const Offset code = range.begin + address_column_size(line);
      const bool is_relocation = trimmed(TextRange{code, range.end}.in(text_)).starts_with("R_AMDGPU_");
      blank_out(masked_, {range.begin, is_relocation ? range.end : code});
      if (!is_relocation) mask_instruction(scan_statement(text_.substr(0, range.end), code));
    }
  }

  void mask_label(TextRange line, TextRange name) {
    const std::string_view written = name.in(text_);
    const bool is_plain = word_from(text_, name.begin) == name && !name.empty() && !is_digit(written[0]);
    const bool can_be_quoted = line.end - name.end == 2 && written.find_first_of("\"\\") == std::string_view::npos;
    blank_out(masked_, line);
    // A section's own name stands where no symbol does.
    if (++definitions_[written] > 1 || written.starts_with(".text") || (!is_plain && !can_be_quoted)) return;
    const std::string label = is_plain ? std::string(written) + ":" : "\"" + std::string(written) + "\":";
    masked_.replace(name.begin - (is_plain ? 0 : 1), label.size(), label);
  }

  void mask_instruction(const StatementExtent& line) {
    const std::string_view statement = line.range.in(text_);
    if (starts_with_any(statement, {"s_branch", "s_cbranch"})) return branches_.push_back(line);
    const std::vector<std::uint32_t> words = listed_words(line.comment.in(text_));
    if (statement == "<unknown>") {
      blank_out(masked_, {line.range.begin, line.comment.end});
      if (!words.empty()) overwrite(line, line.range, ".long " + std::to_string(words[0]));
    } else if (words.size() == 2 && statement.starts_with("s_")) {
      keep_literal(line, words[0], static_cast<std::int32_t>(words[1]));
    }
  }

  /// Older versions of LLVM print a small literal as if it were inline, which would assemble 4 bytes shorter and move
  /// every numbered branch across it. Such literals come from relocations, in scalar moves and additions.
  void keep_literal(const StatementExtent& line, std::uint32_t first_word, std::int32_t literal) {
    constexpr std::uint32_t literal_source = 0xFF;
    const bool is_scalar_arithmetic = first_word >> 30 == 2;
    const bool has_literal = (first_word & 0xFF) == literal_source || ((first_word >> 8) & 0xFF) == literal_source;
    if (!is_scalar_arithmetic || !has_literal || literal < -16 || literal > 64) return;
    const TextRange last = split_statement(text_, line.range).back();
    if (parse_integer(last.in(text_)) == literal && !line.range.in(text_).starts_with("s_setreg"))
      overwrite(line, last, "lit(" + std::to_string(literal) + ")");
  }

  /// Older versions of LLVM start again at `L0` in each function.
  void number_if_ambiguous(const StatementExtent& line) {
    const TextRange label = split_statement(text_, line.range).back();
    const std::vector<std::uint32_t> words = listed_words(line.comment.in(text_));
    const auto found = definitions_.find(label.in(text_));
    if (found != definitions_.end() && found->second > 1 && words.size() == 1)
      overwrite(line, label, std::to_string(static_cast<std::int16_t>(words[0])));
  }

  /// `last` ends the statement, so the text may run on over the comment.
  void overwrite(const StatementExtent& line, TextRange last, const std::string& text) {
    if (last.begin + text.size() > line.comment.end) return;
    blank_out(masked_, {last.begin, line.comment.end});
    masked_.replace(last.begin, text.size(), text);
  }

  std::string_view text_;
  std::string masked_;
  std::map<std::string_view, int> definitions_;
  std::vector<StatementExtent> branches_;
  bool is_in_table_ = false;
  bool is_in_metadata_ = false;
};

}  // namespace

std::vector<std::uint32_t> listed_words(std::string_view comment) {
  std::vector<std::uint32_t> words;
  const std::vector<std::string_view> parts = split(comment, " \t");
  if (parts.size() < 3 || parts[0] != "//" || parts[1].size() < 9 || !parts[1].ends_with(':')) return words;
  for (size_t index = 2; index < parts.size() && parts[index].size() == 8 && count_hex_digits(parts[index]) == 8;
       ++index)
    std::from_chars(parts[index].data(), parts[index].data() + 8, words.emplace_back(), 16);
  return words;
}

bool is_listing(std::string_view text) {
  int statements_left = statements_that_tell;
  bool has_sign = false;
  const Offset start = text.starts_with(utf8_byte_order_mark) ? utf8_byte_order_mark.size() : 0;
  for_each_statement(text, start, [&](const StatementExtent& line) {
    const std::string_view code = line.range.in(text);
    if (code.empty()) return true;
    has_sign = (is_heading(code) && !contains(code, "\"")) || listed_label(code) ||
               (address_column_size(code) > 0 && !is_digit(code[1])) || !listed_words(line.comment.in(text)).empty();
    return !has_sign && --statements_left > 0;
  });
  return has_sign;
}

std::string masked_listing(std::string_view text) {
  return ListingMasker(text).run();
}

}  // namespace gfxasm
