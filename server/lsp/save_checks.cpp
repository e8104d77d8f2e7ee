#include "lsp/save_checks.h"

#include <algorithm>

#include "lint/own_assembler/second_opinion.h"

namespace gfxasm::lsp {
namespace {

bool has_same_input(const Analysis& one, const Analysis& other) {
  const auto text_of = [](const SourcePtr& file) -> const std::string& { return file->text(); };
  return one.program && other.program && one.file->path() == other.file->path() && one.target == other.target &&
         one.settings.defines == other.settings.defines &&
         std::ranges::equal(one.program->files, other.program->files, {}, text_of, text_of);
}

}  // namespace

void SaveChecks::start(const std::string& uri) {
  std::erase_if(runs_, [&](const auto& entry) { return !workspace_.documents().contains(entry.first); });
  if (!workspace_.options().assembler) return;
  workspace_.when_checked(uri, [this, uri](Snapshot* snapshot, const SourcePtr&) {
    const std::optional<std::string>& program = workspace_.options().assembler;
    if (snapshot != nullptr && program) run_on(workspace_.owner_of(*workspace_.find(uri)), *program);
  });
}

void SaveChecks::run_on(const Document& owner, const std::string& program) {
  std::vector<Opinion> opinions;
  opinions.reserve(owner.snapshots.size());
  for (const std::shared_ptr<Snapshot>& snapshot : owner.snapshots) opinions.push_back({snapshot->analysis()});
  // An earlier run is stopped here, and what it found stays on show until this one ends.
  std::shared_ptr<Run>& slot = runs_[owner.file->path()];
  const bool is_same_program = slot && slot->program == program;
  slot = std::make_shared<Run>(Run{program, is_same_program ? std::move(slot->opinions) : std::vector<Opinion>()});
  slot->thread =
      std::jthread([this, program, opinions, awaited = std::weak_ptr(slot)](const std::stop_token& stop) mutable {
        for (Opinion& each : opinions) each.findings = second_opinion(each.analysis, program, Purpose::Editor, stop);
        loop_.post([this, awaited, opinions = std::move(opinions)] {
          const std::shared_ptr<Run> run = awaited.lock();
          if (!run) return;
          run->opinions = opinions;
          on_findings_();
        });
      });
}

std::span<const Diagnostic> SaveChecks::findings_for(const Analysis& analysis) const {
  for (const auto& [path, run] : runs_) {
    for (const Opinion& opinion : run->opinions) {
      if (run->program == workspace_.options().assembler && has_same_input(opinion.analysis, analysis))
        return opinion.findings;
    }
  }
  return {};
}

}  // namespace gfxasm::lsp
