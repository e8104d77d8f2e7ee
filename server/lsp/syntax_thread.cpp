#include "lsp/syntax_thread.h"

#include <utility>

#include "lsp/asked_text.h"
#include "lsp/workspace.h"

namespace gfxasm::lsp {

void SyntaxThread::follow_workspace() {
  std::erase_if(parsed_, [&](const auto& entry) {
    const bool is_closed = !workspace_.documents().contains(entry.first);
    if (is_closed) workspace_.trees()->forget(entry.first);
    return is_closed;
  });
  lane_.wake();
}

void SyntaxThread::run_on_tree(const Reply& reply, const SourcePtr& file, TreeWork work) {
  run(reply,
      [trees = workspace_.trees(), asked = AskedText(file), work = std::move(work)](const std::stop_token& stop) {
        const SourcePtr text = asked.file();
        return text ? work(*trees->of(text), stop) : Answerer(&Reply::fail_as_overtaken);
      });
}

Lane::Work SyntaxThread::next_parse() {
  for (const auto& [path, document] : workspace_.documents()) {
    // While the user types, the processor is the assembler's, and the versions in between are never parsed.
    if (document.is_stale() || document.is_too_large()) continue;
    if (std::exchange(parsed_[path], document.file) == document.file) continue;
    return [trees = workspace_.trees(), file = document.file](const std::stop_token&) {
      trees->of(file);
      return Answerer();
    };
  }
  return {};
}

}  // namespace gfxasm::lsp
