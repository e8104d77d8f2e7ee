#include "lint/fixer.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/format.h"
#include "lint/fragments.h"
#include "lint/unassembled.h"

namespace gfxasm {
namespace {

constexpr int most_rounds = 100;

/// A file's identity, and a line of it.
using Line = std::pair<std::string_view, std::uint32_t>;
using EditKey = std::tuple<std::string_view, TextRange, std::string_view>;
using Revisions = std::map<std::string_view, Revision>;

/// What fixing needs of one file's check for one target. It lets the program go, so that thousands fit in memory.
struct Survey {
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> paths_read;
  std::vector<FileRange> unassembled;
  /// False if an error kept the assembler from laying the code out, which is when some errors first show.
  bool has_read_every_statement = true;
};

/// By their place in `FixRequest::paths`.
using Surveys = std::map<size_t, std::vector<Survey>>;

Survey survey_of(Analysis analysis) {
  Survey survey{.diagnostics = std::move(analysis.diagnostics)};
  if (!analysis.program) return survey;
  const Program& program = *analysis.program;
  for (const SourcePtr& file : program.files) survey.paths_read.push_back(file->path());
  Origins origins(program);
  survey.unassembled = unassembled_text(program, origins).always;
  survey.has_read_every_statement = std::ranges::none_of(
      program.faults, [](const Fault& fault) { return fault.is_error() && fault.kind != FaultKind::Layout; });
  return survey;
}

bool is_error(const Diagnostic& diagnostic) {
  return diagnostic.is_refusal || diagnostic.leaves_code_unchecked || diagnostic.severity == Severity::Error;
}

class Fixer {
 public:
  explicit Fixer(const FixRequest& request) : request_(request) {}

  Result<FixOutcome> run() {
    std::vector<size_t> all(request_.paths.size());
    std::iota(all.begin(), all.end(), 0);
    surveys_ = check(all, revisions_);
    for (int round = 0; round < most_rounds; ++round) {
      if (request_.stop.stop_requested()) return Error{"fixing was stopped"};
      const std::vector<const Fix*> fixes = choose_fixes();
      if (!fixes.empty()) {
        try_fixes(fixes);
        continue;
      }
      for (auto& [file, revision] : revisions_) outcome_.revisions.push_back(std::move(revision));
      return std::move(outcome_);
    }
    return Error{formatted("the fixes had not come to an end after {} rounds, so none was applied", most_rounds)};
  }

 private:
  /// One check that reads some file, with the edits that it asks for anywhere.
  struct Voter {
    const Survey* survey;
    std::set<EditKey> wishes;
  };

  std::string_view identity(const std::string& path) {
    const auto [entry, is_new] = identities_.try_emplace(path);
    if (is_new) entry->second = identity_of(path);
    return entry->second;
  }

  EditKey key_of(const Edit& edit) { return {identity(edit.place.file->path()), edit.place.range, edit.text}; }

  /// The line that `place` was on before any fix, which names it in every round.
  Line original_line(const FileRange& place, const Revisions& revisions) {
    const std::string_view file = identity(place.file->path());
    const auto revision = revisions.find(file);
    if (revision == revisions.end()) return {file, place.file->line_of(place.range.begin)};
    return {file, revision->second.original->line_of(revision->second.original_offset(place.range.begin))};
  }

  std::pair<Line, std::string> lasting_name_of(const Fix& fix) {
    return {original_line(fix.edits[0].place, revisions_), fix.title};
  }

  bool reads(const Survey& survey, std::string_view file) {
    return std::ranges::any_of(survey.paths_read, [&](const std::string& path) { return identity(path) == file; });
  }

  Surveys check(const std::vector<size_t>& roots, const Revisions& revisions) const {
    Files files = request_.files;
    for (const auto& [file, revision] : revisions) files.set_unsaved(revision.current);
    Surveys surveys;
    for (const size_t root : roots) surveys[root];
    request_.run_jobs(roots.size(), [&](size_t index, Assembler& assembler) {
      const auto file = files.read(request_.paths[roots[index]]);
      if (!file) return;
      const CheckContext context{request_.options, request_.configs, files, assembler, Purpose::Fix, request_.stop};
      for (Analysis& analysis : check_as_used(*file, context))
        surveys.at(roots[index]).push_back(survey_of(std::move(analysis)));
    });
    return surveys;
  }

  std::vector<Voter> gather_voters() {
    std::vector<Voter> voters;
    for (const auto& [root, surveys] : surveys_) {
      for (const Survey& survey : surveys) {
        Voter& voter = voters.emplace_back(Voter{&survey});
        for (const Diagnostic& diagnostic : survey.diagnostics) {
          for (const Fix& fix : diagnostic.fixes) {
            for (const Edit& edit : fix.edits) voter.wishes.insert(key_of(edit));
          }
        }
      }
    }
    return voters;
  }

  bool agrees(const Voter& voter, const Edit& edit) {
    const EditKey key = key_of(edit);
    return voter.wishes.contains(key) || std::ranges::any_of(voter.survey->unassembled, [&](const FileRange& place) {
             return place.range.contains(edit.place.range) && identity(place.file->path()) == std::get<0>(key);
           });
  }

  /// Adds the lines that the fix touches to `taken`, unless one is there already.
  bool take_lines(const Fix& fix, std::set<Line>& taken) {
    std::vector<Line> lines;
    for (const auto& [place, text] : fix.edits) {
      for (auto line = place.file->line_of(place.range.begin); line <= place.file->line_of(place.range.end); ++line)
        lines.emplace_back(identity(place.file->path()), line);
    }
    if (std::ranges::any_of(lines, [&](const Line& line) { return taken.contains(line); })) return false;
    taken.insert(lines.begin(), lines.end());
    return true;
  }

  std::vector<const Fix*> choose_fixes() {
    const std::vector<Voter> voters = gather_voters();
    std::map<std::string_view, std::vector<const Voter*>> readers;
    for (const Voter& voter : voters) {
      for (const std::string& path : voter.survey->paths_read) readers[identity(path)].push_back(&voter);
    }
    const auto may_edit = [&](const Edit& edit) {
      const std::string_view file = identity(edit.place.file->path());
      return readers.contains(file) && (request_.only_path.empty() || identity(request_.only_path) == file);
    };
    const auto suits_all = [&](const Edit& edit) {
      return std::ranges::all_of(readers.at(identity(edit.place.file->path())),
                                 [&](const Voter* voter) { return agrees(*voter, edit); });
    };
    std::vector<const Fix*> chosen;
    std::set<Line> taken;
    std::set<EditKey> withheld;
    std::set<EditKey> unsafe;
    for (const Voter& voter : voters) {
      for (const Diagnostic& diagnostic : voter.survey->diagnostics) {
        const Fix* const fix = preferred_fix(diagnostic, FixSafety::Unsafe);
        if (fix == nullptr || fix->edits.empty() || !std::ranges::all_of(fix->edits, may_edit)) continue;
        if (fix->safety > request_.boldest) {
          unsafe.insert(key_of(fix->edits[0]));
        } else if (taken_back_.contains(lasting_name_of(*fix)) || !std::ranges::all_of(fix->edits, suits_all)) {
          withheld.insert(key_of(fix->edits[0]));
        } else if (take_lines(*fix, taken)) {
          chosen.push_back(fix);
        }
      }
    }
    outcome_.withheld = withheld.size();
    outcome_.unsafe_left = unsafe.size();
    return chosen;
  }

  /// The lines of the errors that are new in `after`, with those of their notes.
  std::set<Line> lines_of_new_errors(const Survey& before, const Survey& after, const Revisions& revised) {
    std::set<Line> known;
    for (const Diagnostic& diagnostic : before.diagnostics) {
      if (is_error(diagnostic)) known.insert(original_line(diagnostic.place, revisions_));
    }
    const bool is_first_layout = after.has_read_every_statement && !before.has_read_every_statement;
    std::set<Line> lines;
    for (const Diagnostic& diagnostic : after.diagnostics) {
      if (!is_error(diagnostic) || (is_first_layout && diagnostic.is_refusal)) continue;
      const Line line = original_line(diagnostic.place, revised);
      if (known.contains(line)) continue;
      lines.insert(line);
      for (const Note& note : diagnostic.notes) lines.insert(original_line(note.place, revised));
    }
    return lines;
  }

  /// Takes back the fixes on those lines, or if there are none, all that the check saw.
  void take_back(const std::vector<const Fix*>& fixes, const std::set<Line>& lines, const Survey& survey) {
    const auto take_back_if = [&](auto is_suspect) {
      bool has_found_any = false;
      for (const Fix* fix : fixes) {
        if (std::ranges::none_of(fix->edits, is_suspect)) continue;
        taken_back_.insert(lasting_name_of(*fix));
        has_found_any = true;
      }
      return has_found_any;
    };
    if (!take_back_if([&](const Edit& edit) { return lines.contains(original_line(edit.place, revisions_)); }))
      take_back_if([&](const Edit& edit) { return reads(survey, identity(edit.place.file->path())); });
  }

  std::vector<size_t> roots_that_read(const std::map<std::string_view, std::vector<Edit>>& edited) {
    std::vector<size_t> roots;
    const auto is_edited = [&](const std::string& path) { return edited.contains(identity(path)); };
    const auto is_affected = [&](const Survey& survey) { return std::ranges::any_of(survey.paths_read, is_edited); };
    for (const auto& [root, surveys] : surveys_) {
      if (std::ranges::any_of(surveys, is_affected)) roots.push_back(root);
    }
    return roots;
  }

  /// Keeps all of the fixes, or none of them and takes some back.
  void try_fixes(const std::vector<const Fix*>& fixes) {
    std::map<std::string_view, std::vector<Edit>> edits_by_file;
    for (const Fix* fix : fixes) {
      for (const Edit& edit : fix->edits) edits_by_file[identity(edit.place.file->path())].push_back(edit);
    }
    Revisions revised = revisions_;
    for (const auto& [file, edits] : edits_by_file)
      revised.try_emplace(file, edits[0].place.file).first->second.apply(edits);
    Surveys fresh = check(roots_that_read(edits_by_file), revised);
    bool is_sound = true;
    for (const auto& [root, surveys] : fresh) {
      const std::vector<Survey>& earlier = surveys_[root];
      for (size_t target = 0; target < std::min(surveys.size(), earlier.size()); ++target) {
        const std::set<Line> lines = lines_of_new_errors(earlier[target], surveys[target], revised);
        if (lines.empty()) continue;
        take_back(fixes, lines, earlier[target]);
        is_sound = false;
      }
    }
    if (!is_sound) return;
    outcome_.applied += fixes.size();
    revisions_ = std::move(revised);
    for (auto& [root, surveys] : fresh) surveys_[root] = std::move(surveys);
  }

  const FixRequest& request_;
  std::map<std::string, std::string> identities_;
  Revisions revisions_;
  Surveys surveys_;
  std::set<std::pair<Line, std::string>> taken_back_;
  FixOutcome outcome_;
};

}  // namespace

Result<FixOutcome> fix_files(const FixRequest& request) {
  return Fixer(request).run();
}

const Fix* preferred_fix(const Diagnostic& diagnostic, FixSafety boldest) {
  const auto safest = std::ranges::min_element(diagnostic.fixes, {}, &Fix::safety);
  return safest != diagnostic.fixes.end() && safest->safety <= boldest ? &*safest : nullptr;
}

}  // namespace gfxasm
