#pragma once

#include <map>

#include "cli/baseline_file.h"
#include "cli/report.h"

namespace gfxasm::cli {

/// The baselines of one run: the one that `--baseline` names, or else that of each file's gfxasm.toml.
/// What says that code went unchecked is never recorded and never hidden.
class Baselines {
 public:
  Baselines(const Invocation& invocation, Configs& configs) : invocation_(invocation), configs_(configs) {}

  /// Reads those that govern `paths`. One may be missing only if it is about to be written.
  Result<Done> read_for(const std::vector<std::string>& paths);

  bool governs(const std::string& path) const { return !baseline_for(path).empty(); }

  /// Records the findings. It drops an old entry only if this run would have seen its finding.
  Result<Done> write(const std::vector<FileReport>& reports);

  /// Removes the findings that a baseline holds, and says how many. A place counts once, whatever the number of
  /// targets and includers that show it.
  size_t hide_known(std::vector<FileReport>& reports) const;

 private:
  struct Baseline {
    /// Empty if it is yet to be written.
    SourcePtr file;
    BaselineEntries entries;
  };

  /// The identity of the baseline, or nothing.
  std::string baseline_for(const std::string& path) const;
  bool was_looked_for(const Fingerprint& fingerprint, const std::string& folder) const;

  const Invocation& invocation_;
  Configs& configs_;
  std::map<std::string, Baseline> by_path_;
};

}  // namespace gfxasm::cli
