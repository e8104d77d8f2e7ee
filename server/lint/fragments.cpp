#include "lint/fragments.h"

#include <algorithm>

#include "base/format.h"
#include "base/notice.h"
#include "lint/guess_notices.h"
#include "lint/silencer.h"
#include "project/comments.h"
#include "project/discovery.h"
#include "project/includers.h"

namespace gfxasm {
namespace {

constexpr size_t most_includers_tried = 3;

using Analyses = std::vector<Analysis>;

/// Null if the assembler did not read it.
SourcePtr copy_in(const Program& program, const SourceFile& file) {
  const std::string identity = identity_of(file.path());
  const auto found =
      std::ranges::find_if(program.files, [&](const SourcePtr& each) { return identity_of(each->path()) == identity; });
  return found == program.files.end() ? nullptr : *found;
}

template <typename Predicate>
bool any_diagnostic(const Analyses& analyses, Predicate holds) {
  return std::ranges::any_of(analyses,
                             [&](const Analysis& each) { return std::ranges::any_of(each.diagnostics, holds); });
}

bool tells_of_lacking_name(const Diagnostic& diagnostic) {
  const std::string& rule = diagnostic.rule;
  const bool may_be_macro = (rule == "unknown-instruction" || rule == "unknown-directive") && diagnostic.fixes.empty();
  return may_be_macro || rule == "undefined-symbol" || rule == "missing-define" || rule == "unknown-target";
}

/// A file with a kernel's descriptor stands alone, so the slips of editing it start no search.
bool may_be_fragment(const Analyses& alone) {
  const Analysis& first = alone[0];
  return (!first.program || first.program->descriptors.empty()) && any_diagnostic(alone, tells_of_lacking_name) &&
         stamp_of(first.file->path()) != FileStamp{};
}

/// True if the assembler refused a line of the fragment, and an error elsewhere is taken for the cause.
bool has_hidden_refusal(const Analysis& analysis) {
  const Program& program = *analysis.program;
  const auto is_in_fragment = [&](const Fault& fault) {
    if (!fault.is_error() || !fault.statement) return false;
    const Buffer& buffer = program.buffers[fault.statement.buffer];
    return buffer.kind == BufferKind::File && program.files[buffer.source] == analysis.fragment;
  };
  return std::ranges::any_of(program.faults, is_in_fragment) &&
         std::ranges::none_of(analysis.diagnostics, [&](const Diagnostic& each) {
           return each.leaves_code_unchecked ||
                  (each.is_refusal && each.place.file->path() == analysis.fragment->path());
         });
}

/// What the includer's own text gets wrong is its own business, unless it keeps the fragment from being checked.
void narrow_to_fragment(Analysis& analysis) {
  const auto is_in_fragment = [&](const Diagnostic& each) {
    return each.place.file->path() == analysis.fragment->path();
  };
  const auto lacks_values = [](const auto& entry) { return entry.second.source == SettingSource::Code; };
  const bool has_tried_values = std::ranges::any_of(analysis.settings.define_origins, lacks_values);
  if (!has_tried_values && has_hidden_refusal(analysis)) {
    for (Diagnostic& each : analysis.diagnostics) each.leaves_code_unchecked = each.is_refusal;
  }
  std::erase_if(analysis.diagnostics, [&](const Diagnostic& each) {
    const bool lists_symbols = has_tried_values && each.rule == "undefined-symbol" && !each.fixes.empty();
    return !is_in_fragment(each) && !each.leaves_code_unchecked && each.rule != "guessed-target" && !lists_symbols;
  });
  for (Diagnostic& diagnostic : analysis.diagnostics) {
    if (diagnostic.place.range != TextRange{}) continue;
    diagnostic.place.file = analysis.fragment;
    diagnostic.fixes.clear();
  }
}

class FragmentCheck {
 public:
  FragmentCheck(const SourcePtr& fragment, const CheckContext& context)
      : fragment_(fragment), context_(context), options_(context.options), files_(context.files) {
    files_.set_unsaved(fragment);
    options_.fill_from(settings_in_comments(fragment, mistakes_));
    own_ = options_;
    if (const auto config = context.configs.config_for(fragment->path()))
      own_.fill_from(config->settings_for(fragment->path()));
  }

  Analyses run() {
    if (!mistakes_.empty() || (own_.includer && own_.includer->value.empty())) return check_file(fragment_, context_);
    if (own_.includer) return through_chosen(*own_.includer);
    const bool is_named_so = is_fragment(fragment_->path());
    Analyses alone = is_named_so ? Analyses{} : check_file(fragment_, context_);
    if (!is_named_so && !may_be_fragment(alone)) return alone;
    if (Analyses found = through_nearby(); !found.empty()) return found;
    return is_named_so ? check_file(fragment_, context_) : alone;
  }

 private:
  /// One for each target for which the includer reads the fragment.
  Analyses through(const SourcePtr& includer, const Chosen<std::string>& choice) {
    const CheckContext context{options_,         context_.configs, files_,          context_.assembler,
                               context_.purpose, context_.stop,    context_.guesses};
    Analyses analyses = check_file(includer, context, fragment_);
    std::erase_if(analyses,
                  [&](const Analysis& each) { return !each.program || !is_read_by(*each.program, *fragment_); });
    for (Analysis& analysis : analyses) {
      analysis.fragment = copy_in(*analysis.program, *fragment_);
      analysis.settings.includer = choice;
      narrow_to_fragment(analysis);
    }
    return analyses;
  }

  Analyses through_chosen(const Chosen<std::string>& choice) {
    const auto includer = files_.read(choice.value);
    // A setting for a whole folder names the includer for itself too.
    if (includer && *includer == fragment_) return check_file(fragment_, context_);
    if (Analyses analyses = includer ? through(*includer, choice) : Analyses{}; !analyses.empty()) return analyses;
    const std::string message =
        includer ? formatted("this file cannot be checked through '{}', which does not include it under its settings",
                             choice.value)
                 : formatted("cannot read the includer '{}': {}", choice.value, includer.error().reason);
    return {{.file = fragment_,
             .settings = own_,
             .diagnostics = {settings_error(choice.place.file ? choice.place : FileRange{fragment_, {}}, message)}}};
  }

  /// The first that checks all of it, or else the first that reads it.
  Analyses through_nearby() {
    Analyses best;
    for (const std::string& path : find_includers(fragment_->path(), most_includers_tried, context_.stop)) {
      const auto includer = files_.read(path);
      if (!includer) continue;
      Analyses analyses = through(*includer, {path, SettingSource::Search, {}, "it is nearby, and includes this file"});
      const bool is_whole = !analyses.empty() && !any_diagnostic(analyses, &Diagnostic::leaves_code_unchecked);
      if (best.empty() || is_whole) best = std::move(analyses);
      if (is_whole) break;
    }
    for (Analysis& analysis : best) add_notice(analysis);
    return best;
  }

  void add_notice(Analysis& analysis) {
    if (context_.purpose == Purpose::Fix) return;
    Diagnostic notice =
        file_notice(analysis.fragment, "guessed-includer",
                    formatted("this file was checked through '{}', which includes it; choose another with "
                              "'includer' in a comment or in gfxasm.toml",
                              analysis.file->path()));
    if (const auto path = path_for_comment(analysis.file->path(), *fragment_))
      notice.fixes.push_back(comment_fix(analysis.fragment, "name that file in a comment", "includer=" + *path));
    Silencer(analysis.fragment, own_, context_.purpose).add_shown({std::move(notice)}, analysis.diagnostics);
    sort_diagnostics(analysis.diagnostics);
  }

  const SourcePtr& fragment_;
  const CheckContext& context_;
  /// The caller's and the fragment's comments, which both win over what the includer says.
  Settings options_;
  /// Those, and what gfxasm.toml says of the fragment.
  Settings own_;
  Files files_;
  std::vector<Diagnostic> mistakes_;
};

}  // namespace

std::vector<Analysis> check_as_used(const SourcePtr& file, const CheckContext& context) {
  return FragmentCheck(file, context).run();
}

bool is_read_by(const Program& program, const SourceFile& file) {
  return copy_in(program, file) != nullptr;
}

}  // namespace gfxasm
