#include "ide/hint_sheet.h"

#include <algorithm>

#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr size_t most_hinted_values = 3;

}  // namespace

HintSheet::HintSheet(Snapshot& snapshot, const SourcePtr& file, TextRange range)
    : program_(snapshot.program()),
      origins_(snapshot.origins()),
      file_(file),
      range_(range),
      lines_{file->line_range(file->line_of(range.begin)).begin, file->line_range(file->line_of(range.end)).end} {
  for (Index buffer = 0; buffer < program_.buffers.size(); ++buffer) shows_.push_back(shows(buffer));
}

bool HintSheet::is_in_lines(const FileRange& place) const {
  return place.file == file_ && place.range.begin <= lines_.end && lines_.begin <= place.range.end;
}

bool HintSheet::shows(Index index) {
  const Buffer& buffer = program_.buffers[index];
  if (buffer.kind == BufferKind::File) return program_.files[buffer.source] == file_;
  if (may_show(buffer.call)) return true;
  if (buffer.kind != BufferKind::Macro) {
    return shows_[buffer.call.buffer] && buffer.call.range.begin <= lines_.end &&
           is_in_lines(origins_.written({index, {0, buffer.expansion.size()}}));
  }
  const Macro& macro = program_.macros[buffer.source];
  return may_show({macro.name.buffer, macro.body});
}

bool HintSheet::may_show(Span span) const {
  return shows_[span.buffer] &&
         (origins_.is_expanded(span) || (span.range.begin <= lines_.end && lines_.begin <= span.range.end));
}

void HintSheet::add(const FileRange& place, HintKind kind, std::string value) {
  if (place.file != file_ || !range_.touches(place.range.end)) return;
  std::vector<std::string>& values = values_[{place.range.end, kind}];
  if (values.size() <= most_hinted_values && std::ranges::count(values, value) == 0) values.push_back(std::move(value));
}

std::vector<InlayHint> HintSheet::finish() {
  std::vector<InlayHint> hints;
  for (auto& [key, values] : values_) {
    const auto [offset, kind] = key;
    const size_t most = kind == HintKind::Address || kind == HintKind::Instruction || kind == HintKind::Parameter
                            ? 1
                            : most_hinted_values;
    const bool has_more = values.size() > most && kind != HintKind::Parameter;
    values.resize(std::min(values.size(), most));
    const char* const mark = kind == HintKind::Constant       ? "= "
                             : kind == HintKind::BranchTarget ? "→ "
                             : kind == HintKind::Ready        ? "ready: "
                                                              : "";
    hints.push_back({offset, kind, mark + joined(values, ", ") + (has_more ? ", …" : "")});
  }
  return hints;
}

}  // namespace gfxasm
