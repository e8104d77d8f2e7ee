#include "lint/own_assembler/second_opinion.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "lint/assemble.h"
#include "lint/own_assembler/tool.h"
#include "lint/silencer.h"
#include "program/listing.h"
#include "project/config_edit.h"

namespace gfxasm {
namespace {

using own_assembler::Remark;

constexpr size_t most_remarks_shown = 100;

own_assembler::Job job_for(const Analysis& analysis, std::stop_token stop) {
  const Program& program = *analysis.program;
  const Settings& settings = analysis.settings;
  own_assembler::Job job{.files = program.files,
                         .include_folders = settings.include_folders,
                         .options = assembly_options_for(program.target, settings),
                         .size = program.instructions.size() + program.buffers.size(),
                         .stop = std::move(stop)};
  for (size_t index = 0; index < job.files.size(); ++index) {
    if (job.files[index] == program.masked_files[index]) continue;
    const bool is_listed = is_listing(job.files[index]->text());
    if (is_listed) job.files[index] = program.masked_files[index];
    job.needs_preprocessor = job.needs_preprocessor || !is_listed;
  }
  for (const Allowance& allowance : program.allowances) {
    if (allowance.kind == AllowanceKind::DroppedChip) job.options.target.dropped_name = program.text(allowance.span);
    if (allowance.kind == AllowanceKind::CodeObjectV2 && !settings.code_object_version)
      job.options.code_object_version = 2;
  }
  return job;
}

/// The lines about which we have said all there is to say.
class Reported {
 public:
  explicit Reported(const Analysis& analysis) : program_(*analysis.program) {
    for (const Diagnostic& each : analysis.diagnostics) {
      if (each.place.range != TextRange{}) add(each.place, each.severity);
    }
    // A diagnostic may stand for many faults, or be silenced; but those that await the preprocessor say nothing.
    if (std::ranges::count(analysis.diagnostics, "c-preprocessor", &Diagnostic::rule) == 0) add_faults();
  }

  bool covers(const Remark& remark) const {
    if (!remark.place) return remark.severity == Severity::Error && has_errors_;
    const SourceFile& file = *program_.files[remark.place->file];
    const std::uint32_t line = file.line_of(remark.place->offset);
    const std::string_view text = trimmed(file.line_range(line).in(file.text()));
    const auto found = gravest_.find({&file, line});
    if (found != gravest_.end() && found->second <= remark.severity) return true;
    // LLVM blames a block's last line, or all the lines after the one at fault.
    if (contains(text, "amdhsa_")) return kinds_.contains(FaultKind::Descriptor);
    if (contains(text, "amdgpu_metadata"))
      return kinds_.contains(FaultKind::MetadataSyntax) || kinds_.contains(FaultKind::MetadataContent);
    return remark.message.starts_with("unmatched .if") && has_errors_;
  }

 private:
  void add(const FileRange& place, Severity severity) {
    Severity& gravest =
        gravest_.try_emplace({place.file.get(), place.file->line_of(place.range.begin)}, severity).first->second;
    gravest = std::min(gravest, severity);
  }

  void add_faults() {
    Origins origins(program_);
    for (const Fault& fault : program_.faults) {
      const Severity severity = fault.is_error() ? Severity::Error : Severity::Warning;
      kinds_.insert(fault.kind);
      has_errors_ = has_errors_ || fault.is_error();
      if (!fault.statement) continue;
      add(origins.written(fault.statement), severity);
      for (const OriginStep& step : origins.steps_to(fault.statement)) add(step.place, severity);
    }
  }

  const Program& program_;
  std::map<std::pair<const SourceFile*, std::uint32_t>, Severity> gravest_;
  std::set<FaultKind> kinds_;
  bool has_errors_ = false;
};

FileRange range_of_remark(const Program& program, const Remark& remark) {
  if (!remark.place) return {program.files[0], {}};
  const SourcePtr& file = program.files[remark.place->file];
  const TextRange line = file->line_range(file->line_of(remark.place->offset));
  const std::string_view text = std::string_view(file->text()).substr(0, line.end);
  const TextRange statement = scan_statement(text, line.begin).range;
  for (const TextRange part : split_statement(text, statement)) {
    if (part.contains(remark.place->offset)) return {file, part};
  }
  return {file, statement.empty() ? line : statement};
}

/// True for a line of a listing that the assembler did not get as it is written.
bool is_on_mask(const Program& program, const Remark& remark) {
  if (!remark.place) return false;
  const SourceFile& file = *program.files[remark.place->file];
  const TextRange line = file.line_range(file.line_of(remark.place->offset));
  return line.in(file.text()) != line.in(program.masked_files[remark.place->file]->text()) && is_listing(file.text());
}

std::vector<Diagnostic> news_among(const std::vector<Remark>& remarks, const Analysis& analysis,
                                   const std::string& name) {
  const Program& program = *analysis.program;
  const Reported reported(analysis);
  std::vector<Diagnostic> news;
  bool has_broken_descriptor = false;
  for (const Remark& remark : remarks) {
    if (reported.covers(remark) || is_on_mask(program, remark)) continue;
    const FileRange place = range_of_remark(program, remark);
    // After one wrong field, LLVM takes the rest of a descriptor for directives.
    const std::string_view line = place.file->line_range(place.file->line_of(place.range.begin)).in(place.file->text());
    const bool is_in_descriptor = contains(remark.expanded.empty() ? line : remark.expanded, "amdhsa_");
    if (is_in_descriptor && has_broken_descriptor && remark.message == "unknown directive") continue;
    has_broken_descriptor = is_in_descriptor ? remark.message != "unknown directive" : has_broken_descriptor;
    const std::string message = formatted("{}: {}", name, remark.message);
    const auto same = std::ranges::find_if(
        news, [&](const Diagnostic& each) { return each.place == place && each.message.starts_with(message); });
    if (same != news.end()) {
      ++same->count;
    } else if (news.size() < most_remarks_shown) {
      news.push_back({.place = place,
                      .severity = remark.severity,
                      .rule = std::string(external_assembler_rule),
                      .message = message + (remark.expanded.empty() ? "" : formatted(", in '{}'", remark.expanded))});
    } else {
      news.back().message += formatted("; it says more, but only the first {} are shown", most_remarks_shown);
      break;
    }
  }
  return news;
}

Result<std::vector<Diagnostic>> ask_own_assembler(const Analysis& analysis, const std::string& program,
                                                  std::stop_token stop) {
  own_assembler::Tool tool(program);
  const auto is_runaway = [](const Fault& each) {
    return each.kind == FaultKind::Timeout || each.kind == FaultKind::Limit;
  };
  if (std::ranges::any_of(analysis.program->faults, is_runaway))
    return Error{formatted("'{}' was not run, since the file would exhaust it too", tool.name())};
  const own_assembler::Job job = job_for(analysis, std::move(stop));
  const Result<own_assembler::Verdict> verdict = tool.assemble(job);
  if (!verdict) return verdict.error();
  if (verdict->knows_target) return news_among(verdict->remarks, analysis, tool.name());
  return Error{formatted("'{}' does not know {}", tool.name(), id_as_asked(job.options.target))};
}

}  // namespace

std::vector<Diagnostic> second_opinion(const Analysis& analysis, const std::string& program, Purpose purpose,
                                       std::stop_token stop) {
  if (!analysis.program) return {};
  Result<std::vector<Diagnostic>> news = ask_own_assembler(analysis, program, std::move(stop));
  if (!news) {
    return {unchecked_file(analysis.file, Severity::Info, "external-assembler-failed",
                           "could not check this file with your assembler: " + news.error().message)};
  }
  std::vector<Diagnostic> shown;
  Silencer(analysis.file, analysis.settings, purpose).add_shown(std::move(*news), shown);
  return shown;
}

std::vector<Analysis> with_second_opinions(std::vector<Analysis> analyses, const CheckContext& context) {
  const std::optional<std::string>& program = context.options.assembler;
  if (!program || (context.purpose != Purpose::Lint && context.purpose != Purpose::Baseline)) return analyses;
  for (Analysis& analysis : analyses) {
    std::ranges::move(second_opinion(analysis, *program, context.purpose, context.stop),
                      std::back_inserter(analysis.diagnostics));
    sort_diagnostics(analysis.diagnostics);
  }
  return analyses;
}

}  // namespace gfxasm
