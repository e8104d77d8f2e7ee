#include "lint/file_notices.h"

#include <algorithm>
#include <fstream>

#include "base/format.h"
#include "base/notice.h"
#include "base/utf8.h"
#include "lint/preprocessed.h"
#include "project/file_kind.h"

namespace gfxasm {
namespace {

Span first_allowance(const Program& program, AllowanceKind kind) {
  const auto found = std::ranges::find(program.allowances, kind, &Allowance::kind);
  return found == program.allowances.end() ? Span{} : found->span;
}

void add_dropped_target(Inquiry& inquiry, Purpose purpose, std::vector<Diagnostic>& notices) {
  const Program& program = inquiry.program;
  const Span named = first_allowance(program, AllowanceKind::DroppedChip);
  const std::string_view chip = named ? program.text(named) : program.target.dropped_name;
  if (chip.empty()) return;
  const std::string_view heir = isa::heir_of_dropped_chips;
  Diagnostic& notice = notices.emplace_back(file_notice(
      program.files[0], "dropped-target",
      purpose == Purpose::Object
          ? formatted("LLVM 22 has dropped {}, so no object can be written for it, and one for {} is not the same",
                      chip, heir)
          : formatted("LLVM 22 has dropped {}, so this file was checked as {}, which has the same instructions", chip,
                      heir)));
  if (named) notice.notes.push_back({inquiry.origins.typed(named), "the target is named here"});
  if (purpose != Purpose::Object) return;
  notice.severity = Severity::Error;
  notice.leaves_code_unchecked = true;
}

void add_older_syntax(Inquiry& inquiry, std::vector<Diagnostic>& notices) {
  const Program& program = inquiry.program;
  if (const Span directive = first_allowance(program, AllowanceKind::CodeObjectV2)) {
    notices.push_back(file_notice(program.files[0], "code-object-v2",
                                  formatted("LLVM 22 has dropped the directives of code object v2, such as '{}'; they "
                                            "were passed over, and the code was checked",
                                            program.text(directive))));
    notices.back().notes.push_back({inquiry.origins.written(directive), "the first is here"});
  }
  if (const Span word = first_allowance(program, AllowanceKind::BareWord)) {
    notices.push_back(
        file_notice(program.files[0], "altmacro-change",
                    formatted("LLVM 22 refuses this file: under '.altmacro' it takes the bare word '{}' for "
                              "a macro's parameter; the file was checked as older versions read it",
                              program.text(word))));
    notices.back().notes.push_back(
        {inquiry.origins.written(word), "rename the parameter, and every version will leave this word alone"});
  }
}

/// An editor hides the mark, and writes it again on saving.
bool has_mark_on_disk(const std::string& path) {
  std::string start(utf8_byte_order_mark.size(), ' ');
  // A pipe has no size, and opening it could block.
  if (stamp_of(path).size_bytes >= start.size()) std::ifstream(path).read(start.data(), std::ssize(start));
  return start == utf8_byte_order_mark;
}

void add_byte_order_marks(const Program& program, Purpose purpose, std::vector<Diagnostic>& notices) {
  for (const SourcePtr& file : program.files) {
    const bool has_mark = file->byte_order_mark() == ByteOrderMark::Removed ||
                          file->text().starts_with(utf8_byte_order_mark) ||
                          (purpose == Purpose::Editor && has_mark_on_disk(file->path()));
    if (!has_mark) continue;
    notices.push_back(file_notice(file, "byte-order-mark",
                                  "this file starts with a byte order mark (BOM), which LLVM's assemblers refuse; save "
                                  "it as UTF-8 without one"));
  }
}

bool is_masked(Inquiry& inquiry, Span place) {
  const Program& program = inquiry.program;
  const FileRange written = inquiry.origins.written(place);
  const size_t file = std::ranges::find(program.files, written.file) - program.files.begin();
  return file < program.files.size() && written.range.in(program.masked_files[file]->text()) != written.text();
}

void drop_fixes_over_masks(Inquiry& inquiry, std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    std::erase_if(finding.fixes, [&](const SpanFix& fix) {
      return std::ranges::any_of(fix.edits, [&](const SpanEdit& edit) { return is_masked(inquiry, edit.place); });
    });
  }
}

Diagnostic notice_of_language(const SourcePtr& file, FileKind kind) {
  if (kind == FileKind::Foreign) {
    return unchecked_file(file, Severity::Info, "not-amdgpu",
                          "this is not AMDGPU assembly, so it was not checked; if it is, say so with a comment such as "
                          "'// gfxasm: target=gfx942'");
  }
  return unchecked_file(file, Severity::Info, "other-dialect",
                        formatted("this file is written for {}, whose syntax is not LLVM's, so it was not checked",
                                  kind == FileKind::Clrx ? "CLRX (CLRadeonExtender)" : "SP3, AMD's shader assembler"));
}

}  // namespace

std::vector<Analysis> unless_other_language(const SourcePtr& file, Purpose purpose,
                                            const std::function<std::vector<Analysis>()>& check) {
  const FileKind kind = purpose == Purpose::Object ? FileKind::Amdgpu : kind_of_file(file->text());
  if (kind == FileKind::Amdgpu) return check();
  Analysis analysis =
      purpose == Purpose::Editor && kind != FileKind::Foreign ? check().front() : Analysis{.file = file};
  analysis.diagnostics = {notice_of_language(file, kind)};
  return {analysis};
}

std::vector<Diagnostic> allow_for_file_kind(Inquiry& inquiry, Purpose purpose, std::vector<Finding>& faults,
                                            std::vector<Finding>& checked) {
  std::vector<Diagnostic> notices;
  add_dropped_target(inquiry, purpose, notices);
  add_older_syntax(inquiry, notices);
  add_byte_order_marks(inquiry.program, purpose, notices);
  if (inquiry.program.files == inquiry.program.masked_files) return notices;
  if (std::optional<Diagnostic> notice = allow_for_preprocessor(inquiry, faults, checked)) notices.push_back(*notice);
  drop_fixes_over_masks(inquiry, faults);
  drop_fixes_over_masks(inquiry, checked);
  return notices;
}

}  // namespace gfxasm
