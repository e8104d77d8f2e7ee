#include "lint/preprocessed.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "program/listing.h"
#include "program/preprocessor.h"

namespace gfxasm {
namespace {

/// What the preprocessor might make of a program's files, beyond what their masks follow.
class Unexpanded {
 public:
  explicit Unexpanded(Inquiry& inquiry) : inquiry_(inquiry) {
    const Program& program = inquiry.program;
    for (size_t index = 0; index < program.files.size(); ++index) {
      const SourcePtr& file = program.files[index];
      if (file == program.masked_files[index] || is_listing(file->text())) continue;
      if (std::optional<Preprocessing> found = read_preprocessing(file->text())) add(file, *found);
    }
  }

  const FileRange& first_directive() const { return first_; }

  bool matters() const {
    const auto has_name = [&](const SourcePtr& file) {
      bool is_found = false;
      for_each_statement(file->text(), 0, [&](const StatementExtent& line) {
        is_found = has_opaque_name(line.range.in(file->text()));
        return !is_found;
      });
      return is_found;
    };
    return has_includes_ || !uncertain_.empty() || std::ranges::any_of(inquiry_.program.masked_files, has_name);
  }

  bool might_undo(const Finding& fault) const {
    if (!fault.statement) return !fault.leaves_code_unchecked;
    const std::string_view statement = inquiry_.program.text(fault.statement);
    const bool may_define_anything = has_includes_ || !uncertain_.empty();
    return has_opaque_name(statement) || is_uncertain(fault.statement) ||
           (may_define_anything && (lacks_a_name(fault) || fault.rule == "unclosed-block"));
  }

 private:
  void add(const SourcePtr& file, Preprocessing& found) {
    if (!first_.file) first_ = {file, found.first};
    names_.merge(found.opaque_names);
    for (const TextRange range : found.uncertain) uncertain_.push_back({file, range});
    has_includes_ = has_includes_ || found.has_includes;
  }

  template <typename Predicate>
  static bool has_word(std::string_view text, Predicate holds) {
    for (Offset at = 0; at < text.size();) {
      const TextRange word = word_from(text, at);
      if (!word.empty() && !is_digit(text[at]) && holds(word.in(text))) return true;
      at = std::max(word.end, at + 1);
    }
    return false;
  }

  bool has_opaque_name(std::string_view text) const {
    // To the preprocessor, a dot parts names, as in `DST.l`.
    return has_word(text, [&](std::string_view word) {
      return std::ranges::any_of(split(word, "."), [&](std::string_view name) { return names_.contains(name); });
    });
  }

  /// Macros are mostly in capitals, and the assembler does not take one for a symbol in every place.
  bool lacks_a_name(const Finding& fault) const {
    const Program& program = inquiry_.program;
    const std::string_view statement = program.text(fault.statement);
    const bool has_own_prefix = statement.starts_with("s_") || statement.starts_with("v_");
    if (fault.rule == "unknown-directive" || (fault.rule == "unknown-instruction" && !has_own_prefix)) return true;
    const std::span<const SymbolUse* const> uses = inquiry_.uses.uses_in(fault.statement);
    const auto is_lacking = [&](const SymbolUse* use) { return !program.symbols[use->symbol].is_defined; };
    return std::ranges::any_of(uses, is_lacking) || has_word(statement, [&](std::string_view word) {
             return lower_case(word) != word &&
                    std::ranges::none_of(uses, [&](const SymbolUse* use) { return program.text(use->span) == word; });
           });
  }

  bool is_uncertain(Span statement) const {
    std::vector<FileRange> places{inquiry_.origins.written(statement)};
    for (OriginStep& step : inquiry_.origins.steps_to(statement)) places.push_back(std::move(step.place));
    return std::ranges::any_of(uncertain_, [&](const FileRange& branch) {
      return std::ranges::any_of(places, [&](const FileRange& place) {
        return place.file == branch.file && branch.range.contains(place.range);
      });
    });
  }

  Inquiry& inquiry_;
  FileRange first_;
  std::set<std::string, std::less<>> names_;
  std::vector<FileRange> uncertain_;
  bool has_includes_ = false;
};

}  // namespace

std::optional<Diagnostic> allow_for_preprocessor(Inquiry& inquiry, std::vector<Finding>& faults,
                                                 std::vector<Finding>& checked) {
  const Unexpanded unexpanded(inquiry);
  if (!unexpanded.first_directive().file) return std::nullopt;
  const bool is_partial = unexpanded.matters();
  if (is_partial) {
    std::erase_if(faults, [&](const Finding& fault) { return unexpanded.might_undo(fault); });
    // Rules reason about the code as a whole, and any macro may stand for a register or a wait.
    checked.clear();
  }
  return Diagnostic{
      .place = {inquiry.program.files[0], {}},
      .severity = Severity::Info,
      .rule = "c-preprocessor",
      .message = is_partial
                     ? "this file needs the C preprocessor, which gfxasm does not run, so only the lines that do "
                       "not depend on it were checked; to check all, lint the output of 'clang -E'"
                     : "this file needs the C preprocessor, whose directives LLVM's assembler reads as comments; "
                       "it was checked as if that had run",
      .notes = {{unexpanded.first_directive(), "the first directive is here"}},
      .leaves_code_unchecked = is_partial};
}

}  // namespace gfxasm
