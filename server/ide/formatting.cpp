#include "ide/formatting.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "ide/source_scan.h"
#include "lint/assemble.h"
#include "program/listing.h"
#include "project/file_kind.h"
#include "project/file_settings.h"
#include "syntax/format.h"

namespace gfxasm {
namespace {

using Edits = std::vector<syntax::TextEdit>;

class Formatting {
 public:
  Formatting(const syntax::Document& document, std::optional<TextRange> range, const CheckContext& context)
      : document_(document),
        range_(range),
        context_(context),
        chosen_(settings_for(document.source(), context.options, context.configs, context.files)) {}

  Result<Edits> edits() {
    const ScannedFiles scanned =
        scan_with_includes({document_.source(), chosen_.settings.include_folders, context_.files});
    for (const std::string_view name : scanned.macro_names()) macros_.insert(lower_case(name));
    knows_all_macros_ = scanned.is_complete;
    Edits edits = laid_out();
    if (edits.empty()) return edits;

    const size_t macro_count = macros_.size();
    const Result<std::vector<std::string>> before = objects_of(document_.source());
    if (!before) return before.error();
    if (macros_.size() != macro_count) edits = laid_out();
    const SourceFile& file = *document_.source();
    const auto changed =
        std::make_shared<SourceFile>(file.path(), syntax::apply_together(file.text(), edits), file.byte_order_mark());
    if (!syntax::same_tokens(document_, syntax::Document(changed))) return Error{"formatting would change its tokens"};
    if (const Result<Done> same = compare_objects(*before, changed); !same) return same.error();
    return edits;
  }

 private:
  Edits laid_out() const {
    const auto is_instruction = [this](std::string_view word) {
      return knows_all_macros_ && is_mnemonic(word) && !macros_.contains(lower_case(word));
    };
    return syntax::format(document_, {.is_instruction = is_instruction, .range = range_});
  }

  /// One for each target; empty where the file does not assemble. It also learns the macros that macros define.
  Result<std::vector<std::string>> objects_of(const SourcePtr& file) {
    Files files = context_.files;
    files.set_unsaved(file);
    const CheckContext context{context_.options,   context_.configs, files,
                               context_.assembler, Purpose::Object,  context_.stop};
    std::vector<std::string> objects;
    for (const isa::Target& target : chosen_.targets) {
      Result<Program> program =
          assemble_as_set({.file = file, .settings = chosen_.settings, .target = target}, context);
      if (!program) return program.error();
      for (const Macro& macro : program->macros) macros_.insert(lower_case(program->text(macro.name)));
      objects.push_back(std::move(program->object));
    }
    return objects;
  }

  Result<Done> compare_objects(const std::vector<std::string>& before, const SourcePtr& changed) {
    if (std::ranges::all_of(before, &std::string::empty)) return Done{};
    const Result<std::vector<std::string>> after = objects_of(changed);
    if (!after) return after.error();
    for (size_t index = 0; index < before.size(); ++index) {
      if (!before[index].empty() && before[index] != (*after)[index])
        return Error{formatted("formatting would change its object for {}", chosen_.targets[index].id())};
    }
    return Done{};
  }

  const syntax::Document& document_;
  std::optional<TextRange> range_;
  const CheckContext& context_;
  FileSettings chosen_;
  /// In lower case.
  std::set<std::string> macros_;
  /// A file that was not found may define a macro of any name.
  bool knows_all_macros_ = true;
};

}  // namespace

Result<Edits> format_checked(const syntax::Document& document, std::optional<TextRange> range,
                             const CheckContext& context) {
  if (is_utf16(document.text())) return Error{"it is saved as UTF-16, which no assembler reads; save it as UTF-8"};
  // The grammar knows neither other languages nor all that a listing may hold.
  if (kind_of_file(document.text()) != FileKind::Amdgpu || is_listing(document.text())) return Edits();
  return Formatting(document, range, context).edits();
}

}  // namespace gfxasm
