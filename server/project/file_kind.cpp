#include "project/file_kind.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "base/files.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "project/comments.h"

namespace gfxasm {
namespace {

/// A dialect shows itself near the top, so this many statements after the first sign of AMDGPU settle it.
constexpr int statements_to_settle = 400;

// Each list has a space before and after every word.
constexpr std::string_view amdgpu_prefixes =
    " s_ v_ ds_ buffer_ tbuffer_ flat_ global_ scratch_ image_ tensor_ cluster_ lds_ .amdgcn .amdhsa_ .amdgpu_ .amd_ "
    ".hsa_ ";
constexpr std::string_view clrx_directives =
    " .amd .amd3 .amdcl2 .gallium .rocm .rawcode .gpu .regvar .driver_version .llvm_version .useargs .dims .sgprsnum "
    ".vgprsnum ";
constexpr std::string_view foreign_directives =
    " .intel_syntax .att_syntax .code16 .code32 .code64 .syntax .thumb .thumb_func .arm .fpu .cpu .arch "
    ".eabi_attribute "
    ".attribute .abiversion .abicalls .machine .address_size .model .386 .686 .seh_proc .functype ";
constexpr std::string_view foreign_mnemonics =
    " ret retq retl retn jmp jr bx blr bl rts syscall svc ecall movq movl pushq pushl xorl ldr stp ldp addi segment ";
constexpr std::string_view c_keywords = " static const constexpr extern typedef namespace template char unsigned ";

bool is_listed_in(std::string_view list, const std::string& word) {
  return contains(list, " " + word + " ");
}

bool has_amdgpu_prefix(std::string_view word) {
  static const std::vector<std::string_view> prefixes = split(amdgpu_prefixes, " ");
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

/// Registers, addresses and constants as x86, ARM, MIPS and RISC-V spell them.
bool has_foreign_operand(std::string_view operands) {
  static const std::vector<std::string_view> marks = split("%r|%e|%xmm|, #|,#|[x|[sp|[r|ptr [|, $|(sp)|.4s|.16b", "|");
  return std::ranges::any_of(marks, [&](std::string_view mark) { return contains(operands, mark); });
}

/// What the statements of a file point to.
class Signs {
 public:
  /// `word` is the first of the statement, in lower case, and `rest` is what follows it.
  void add(const std::string& word, std::string_view rest) {
    if (word == ".macro") macros_.insert(lower_case(word_from(rest, 0).in(rest)));
    if (macros_.contains(word) || rest.starts_with('=')) return;
    if (word.empty() || is_digit(word[0])) return add_wordless(word, rest);
    has_includes_ = has_includes_ || word == ".include";
    // A C string may hold whole lines of assembly, so those count only if no such string has been opened.
    is_in_c_ = is_in_c_ || (amdgpu_ == 0 && (word == "r" || is_listed_in(c_keywords, word)) && contains(rest, "\""));
    if (!is_in_c_ && (has_amdgpu_prefix(word) || word == "exp" || word == "export")) {
      ++amdgpu_;
    } else if (word[0] == '.') {
      clrx_ += is_listed_in(clrx_directives, word) || (word == ".arch" && lower_case(rest).starts_with("gcn")) ? 1 : 0;
      foreign_ += is_listed_in(foreign_directives, word) ? 3 : 0;
    } else {
      add_mnemonic(word, rest);
    }
  }

  bool shows_amdgpu() const { return amdgpu_ > 0; }

  FileKind kind() const {
    if (clrx_ > 0) return FileKind::Clrx;
    if (sp3_ >= 2 && (amdgpu_ > 0 || foreign_ == 0)) return FileKind::Sp3;
    // What looks like another processor's mnemonic may be a macro from another file.
    const int foreign = foreign_ + (has_includes_ || !macros_.empty() ? 0 : strange_words_);
    return is_in_c_ || (amdgpu_ == 0 && foreign >= 3) ? FileKind::Foreign : FileKind::Amdgpu;
  }

 private:
  /// Lines of a C string or of a C array.
  void add_wordless(std::string_view number, std::string_view rest) {
    if (number.empty() ? rest.starts_with('"') && !rest.ends_with(':') : rest.starts_with(',')) foreign_ += 3;
  }

  void add_mnemonic(const std::string& word, std::string_view rest) {
    const std::string_view after_name = trimmed(rest.substr(word_from(rest, 0).end));
    if (word == "shader" ? after_name.empty() : word == "asic" && rest.starts_with('(')) {
      sp3_ += 2;
    } else if ((word == "var" && after_name.starts_with('=')) || (word == "function" && after_name.starts_with('(')) ||
               (word == "type" && rest.starts_with('(')) || (word == "end" && rest.empty() && sp3_ > 0)) {
      ++sp3_;
    } else if (has_foreign_operand(rest)) {
      foreign_ += contains(word, "_") || contains(rest, "v[") || contains(rest, "s[") ? 0 : 1;
      ++strange_words_;
    } else if (is_listed_in(foreign_mnemonics, word) || is_listed_in(c_keywords, word)) {
      strange_words_ += 3;
    } else if (!contains(word, "_") && !contains(rest, "v[") && !contains(rest, "s[")) {
      // One slip is one sign, however often it is repeated.
      strange_words_ += std::exchange(last_strange_word_, word) == word ? 0 : 1;
    }
  }

  std::set<std::string> macros_;
  std::string last_strange_word_;
  int amdgpu_ = 0;
  int clrx_ = 0;
  int sp3_ = 0;
  int foreign_ = 0;
  int strange_words_ = 0;
  bool has_includes_ = false;
  bool is_in_c_ = false;
};

}  // namespace

FileKind kind_of_file(std::string_view text) {
  if (is_utf16(text)) return FileKind::Amdgpu;
  if (text.starts_with(utf8_byte_order_mark)) text.remove_prefix(utf8_byte_order_mark.size());
  Signs signs;
  int statements_left = statements_to_settle;
  std::string_view object_format;
  for_each_statement(text, 0, [&](const StatementExtent& line) {
    const std::string_view whole = line.range.in(text);
    if (whole.empty()) return true;
    if (const size_t at = whole.find("file format "); at != std::string_view::npos && !contains(whole, "\"")) {
      object_format = whole.substr(at);
      return false;
    }
    const std::string_view statement = without_labels(text, line.range).in(text);
    const TextRange word = word_from(statement, 0);
    signs.add(lower_case(word.in(statement)), statement.substr(skip_blanks(statement, word.end)));
    return !signs.shows_amdgpu() || --statements_left > 0;
  });
  const FileKind kind = object_format.empty()               ? signs.kind()
                        : contains(object_format, "amdgpu") ? FileKind::Amdgpu
                                                            : FileKind::Foreign;
  return kind == FileKind::Foreign && !control_comments(text).empty() ? FileKind::Amdgpu : kind;
}

bool is_foreign_file(std::string_view path) {
  const auto file = Files().read(std::string(path));
  return file && kind_of_file((*file)->text()) == FileKind::Foreign;
}

}  // namespace gfxasm
