#include "ide/source_scan.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/include_paths.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "isa/instructions.h"

namespace gfxasm {
namespace {

constexpr size_t most_scanned_files = 1000;

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  SourceScan scan() && {
    const Offset start = text_.starts_with(utf8_byte_order_mark) ? utf8_byte_order_mark.size() : 0;
    for_each_statement(text_, start, [&](const StatementExtent& line) {
      read(line.range);
      return true;
    });
    for (DefinedName& name : scan_.names) {
      if (name.kind == ScannedKind::Label && kernels_.contains(name.range.in(text_))) name.kind = ScannedKind::Kernel;
    }
    scan_.is_foreign = has_code_ && !is_ours_;
    return std::move(scan_);
  }

 private:
  void read(TextRange statement) {
    TextRange word = word_from(text_, statement.begin);
    if (is_in_data_) {
      is_in_data_ = !word.in(text_).starts_with(".end_amd");
      return;
    }
    Offset next = skip_blanks(text_, word.end);
    while (!word.empty() && next < statement.end && text_[next] == ':') {
      add(ScannedKind::Label, word);
      word = word_from(text_, skip_blanks(text_, next + 1));
      next = skip_blanks(text_, word.end);
    }
    if (word.begin >= statement.end) return;
    if (next < statement.end && text_[next] == '=') return add(ScannedKind::Symbol, word);
    if (text_[word.begin] == '.')
      return read_directive(lower_case(word.in(text_)), {std::min(next, statement.end), statement.end});
    has_code_ = true;
    is_ours_ = is_ours_ || is_mnemonic(word.in(text_));
  }

  void read_directive(const std::string& name, TextRange arguments) {
    const TextRange first = word_from(text_, arguments.begin);
    if (name == ".set" || name == ".equ" || name == ".equiv" || name == ".eqv") return add(ScannedKind::Symbol, first);
    if (name == ".macro") {
      add(ScannedKind::Macro, first);
    } else if (name == ".include") {
      if (const std::optional<TextRange> path = quoted_part(text_, arguments)) scan_.includes.push_back(*path);
    } else if (name.starts_with(".amd")) {
      if (name == ".amdhsa_kernel" || name == ".amdgpu_hsa_kernel") kernels_.insert(first.in(text_));
      // Their keys look like labels and assignments.
      is_in_data_ = name.ends_with("_metadata") || name == ".amd_kernel_code_t";
    } else {
      return;
    }
    is_ours_ = true;
  }

  void add(ScannedKind kind, TextRange name) {
    if (name.empty() || is_digit(text_[name.begin]) || text_.substr(name.end).starts_with('\\')) return;
    if ((kind == ScannedKind::Macro ? macros_ : symbols_).insert(name.in(text_)).second)
      scan_.names.push_back({kind, name});
  }

  std::string_view text_;
  SourceScan scan_;
  std::unordered_set<std::string_view> macros_;
  std::unordered_set<std::string_view> symbols_;
  std::unordered_set<std::string_view> kernels_;
  bool is_in_data_ = false;
  bool has_code_ = false;
  bool is_ours_ = false;
};

}  // namespace

SourceScan scan_source(std::string_view text) {
  return Scanner(text).scan();
}

bool is_mnemonic(std::string_view word) {
  static const std::vector<std::string_view> mnemonics = isa::all_mnemonics();
  return std::ranges::binary_search(mnemonics, std::string_view(isa::split_mnemonic(word).name));
}

SourcePtr IncludeScope::find(std::string_view name, const SourceFile& including) const {
  for (const std::string& path : include_paths(std::string(name), folders, including.path(), main->path())) {
    if (const auto file = files.read(path)) return *file;
  }
  return nullptr;
}

std::vector<std::string_view> ScannedFiles::macro_names() const {
  std::vector<std::string_view> names;
  for (const auto& [file, scan] : all) {
    for (const DefinedName& name : scan.names) {
      if (name.kind == ScannedKind::Macro) names.push_back(name.range.in(file->text()));
    }
  }
  return names;
}

ScannedFiles scan_with_includes(const IncludeScope& scope) {
  ScannedFiles result;
  std::vector<SourcePtr> found{scope.main};
  std::set<std::string> identities{identity_of(scope.main->path())};
  while (result.all.size() < found.size()) {
    const SourcePtr file = found[result.all.size()];
    result.all.push_back({file, scan_source(file->text())});
    std::set<std::string_view> names;
    for (const TextRange name : result.all.back().scan.includes) {
      if (!names.insert(name.in(file->text())).second) continue;
      const SourcePtr included = found.size() < most_scanned_files ? scope.find(name.in(file->text()), *file) : nullptr;
      result.is_complete = result.is_complete && included;
      if (included && identities.insert(identity_of(included->path())).second) found.push_back(included);
    }
  }
  return result;
}

}  // namespace gfxasm
