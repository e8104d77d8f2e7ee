#include "lint/unassembled.h"

namespace gfxasm {

Unassembled unassembled_text(const Program& program, Origins& origins) {
  std::vector<bool> is_called(program.macros.size());
  std::vector<size_t> readings(program.files.size());
  for (const Buffer& buffer : program.buffers) {
    if (buffer.kind == BufferKind::Macro) is_called[buffer.source] = true;
    if (buffer.kind == BufferKind::File) ++readings[buffer.source];
  }
  Unassembled text;
  const auto add = [&](Span span) {
    const bool is_read_once = !origins.is_expanded(span) && readings[program.buffers[span.buffer].source] == 1;
    (is_read_once ? text.always : text.at_times).push_back(origins.written(span));
  };
  for (const Span span : program.inactive) add(span);
  for (size_t index = 0; index < program.macros.size(); ++index) {
    if (!is_called[index]) add({program.macros[index].name.buffer, program.macros[index].body});
  }
  return text;
}

}  // namespace gfxasm
