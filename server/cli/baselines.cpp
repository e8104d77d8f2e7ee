#include "cli/baselines.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/rewriting.h"
#include "project/paths.h"

namespace gfxasm::cli {
namespace {

constexpr size_t most_twin_notes = 5;

/// The findings that share a fingerprint.
struct Twins {
  Fingerprint fingerprint;
  std::map<TextRange, std::vector<const Diagnostic*>> by_place;
};

template <typename Filter>
std::map<std::string, Twins> twins_in(const std::vector<FileReport>& reports, const std::string& folder,
                                      Filter is_governed) {
  std::map<std::string, Twins> by_key;
  for (const FileReport& report : reports) {
    if (report.diagnostics.empty() || !is_governed(report.path)) continue;
    for (const Diagnostic& diagnostic : report.diagnostics) {
      // After these two, errors are taken for their consequences, so new ones would never show.
      const bool hides_others = diagnostic.rule == "missing-include" || diagnostic.rule == "unclosed-block";
      if (diagnostic.leaves_code_unchecked || hides_others) continue;
      Fingerprint fingerprint = fingerprint_of(diagnostic, folder);
      Twins& twins = by_key[fingerprint.key()];
      twins.fingerprint = std::move(fingerprint);
      twins.by_place[diagnostic.place.range].push_back(&diagnostic);
    }
  }
  return by_key;
}

/// What a baseline makes of the diagnostics.
struct Sifting {
  std::set<const Diagnostic*> known;
  size_t known_places = 0;
  std::map<const Diagnostic*, std::vector<Note>> notes;

  /// Nothing tells which twins are the new ones, so the last are shown, and point at the others.
  void add(const Twins& twins, size_t allowed) {
    std::vector<Note> others;
    size_t seen = 0;
    for (const auto& [range, diagnostics] : twins.by_place) {
      if (seen++ >= allowed) {
        for (const Diagnostic* const diagnostic : diagnostics) notes[diagnostic] = others;
        continue;
      }
      known.insert(diagnostics.begin(), diagnostics.end());
      ++known_places;
      if (others.size() < most_twin_notes)
        others.push_back(
            {diagnostics[0]->place, formatted("the baseline allows {} like this; the new one may be here", allowed)});
    }
  }

  void apply_to(FileReport& report) {
    std::vector<Diagnostic> shown;
    for (Diagnostic& diagnostic : report.diagnostics) {
      if (known.contains(&diagnostic)) continue;
      std::ranges::move(notes[&diagnostic], std::back_inserter(diagnostic.notes));
      shown.push_back(std::move(diagnostic));
    }
    report.diagnostics = std::move(shown);
  }
};

}  // namespace

std::string Baselines::baseline_for(const std::string& path) const {
  if (invocation_.baseline_mode == BaselineMode::Off) return "";
  if (!invocation_.baseline_path.empty()) return identity_of(invocation_.baseline_path);
  const auto config = configs_.config_for(path == "-" ? invocation_.stdin_name : path);
  if (!config || !config->errors.empty() || config->baseline.empty()) return "";
  return identity_of(path_in(config->folder, config->baseline));
}

Result<Done> Baselines::read_for(const std::vector<std::string>& paths) {
  const bool writes = invocation_.baseline_mode == BaselineMode::Write;
  for (const std::string& path : paths) {
    const std::string baseline = baseline_for(path);
    if (baseline.empty() || !by_path_.try_emplace(baseline).second) continue;
    const std::string shown = path_inside(".", baseline).value_or(baseline);
    const auto file = Files().read(shown);
    by_path_[baseline].file = file ? *file : make_source(shown, "");
    if (writes && (file ? (*file)->text().empty() : file.error().is_missing)) continue;
    if (!file) {
      return Error{formatted("cannot read the baseline '{}': {}{}", shown, file.error().reason,
                             file.error().is_missing ? "; --write-baseline makes it" : "")};
    }
    Result<BaselineEntries> entries = parse_baseline(**file);
    if (!entries) return Error{entries.error().message + (writes ? "; remove it to start afresh" : "")};
    by_path_[baseline].entries = std::move(*entries);
  }
  if (writes && by_path_.empty() && !paths.empty())
    return Error{"there is no baseline to write; name one with --baseline FILE, or as 'baseline' in gfxasm.toml"};
  return Done{};
}

bool Baselines::was_looked_for(const Fingerprint& fingerprint, const std::string& folder) const {
  const Settings& options = invocation_.settings;
  if (options.rules.contains(fingerprint.rule) ||
      (!options.selected_rules.empty() && std::ranges::count(options.selected_rules, fingerprint.rule) == 0))
    return false;
  const std::string file = identity_of(path_in(folder, fingerprint.path));
  return stamp_of(file) == FileStamp{} || std::ranges::any_of(invocation_.arguments, [&](const std::string& named) {
           return path_inside(named, file).has_value();
         });
}

Result<Done> Baselines::write(const std::vector<FileReport>& reports) {
  const bool saw_everything = status_of(reports, Severity::Error) != ExitStatus::Unchecked;
  std::vector<Rewrite> rewrites;
  for (auto& baseline : by_path_) {
    const std::string& path = baseline.first;
    BaselineEntries& entries = baseline.second.entries;
    const std::string folder = folder_of(path);
    std::erase_if(entries,
                  [&](const auto& old) { return saw_everything && was_looked_for(old.second.fingerprint, folder); });
    const auto is_governed = [&](const std::string& file) { return baseline_for(file) == path; };
    for (const auto& [key, twins] : twins_in(reports, folder, is_governed))
      entries[key] = {twins.fingerprint, std::max(entries[key].count, twins.by_place.size())};
    rewrites.push_back({baseline.second.file, make_source(path, format_baseline(entries))});
  }
  return rewrite_files(rewrites);
}

size_t Baselines::hide_known(std::vector<FileReport>& reports) const {
  Sifting sifting;
  for (const auto& baseline : by_path_) {
    const auto is_governed = [&](const std::string& file) { return baseline_for(file) == baseline.first; };
    for (const auto& [key, twins] : twins_in(reports, folder_of(baseline.first), is_governed)) {
      if (const auto entry = baseline.second.entries.find(key); entry != baseline.second.entries.end())
        sifting.add(twins, entry->second.count);
    }
  }
  if (sifting.known_places == 0) return 0;
  for (FileReport& report : reports) sifting.apply_to(report);
  return sifting.known_places;
}

}  // namespace gfxasm::cli
