// Works out a file's target from its name and its code, where no setting names one.
//
// The ISA database orders the kinds of chip by how many of the file's statements they are sure to refuse. They are
// assembled in that order until one takes the whole file, so most files cost one run. If none does, those that refuse
// the fewest statements fit. Few refusals prove nothing where the file turns a chip away with `.error`, or has no code
// for it, so such a chip comes last.
#pragma once

#include "lint/attempt.h"
#include "project/candidates.h"

namespace gfxasm {

class TargetGuess {
 public:
  /// `open` is an analysis with no target. If it names a fragment, only chips for which that is included fit.
  TargetGuess(Analysis open, const IncludeTree& tree, const CheckContext& context);

  /// The likeliest, with the guess in its settings. Nothing if the file shows no sign of any chip. Call it once.
  std::optional<Attempt> best();

  /// Another kind of chip that fits as well, assembled only now if need be; nothing after the last.
  std::optional<Attempt> next_rival();

 private:
  /// The lesser is the better.
  struct Rank {
    bool is_vetoed = false;
    /// Of chips that are turned away, the one that got furthest is the least wrong.
    std::int64_t setback = 0;
    /// 1 if most of the file's code was passed over, and 2 if all of it was.
    int emptiness = 0;
    size_t misfits = 0;

    auto operator<=>(const Rank&) const = default;
  };

  struct Entry {
    Candidate candidate;
    std::optional<Attempt> attempt;
    Rank rank;
  };

  /// The kinds of chip that one source allows, and the best of them.
  struct Field {
    std::vector<Entry> entries;
    size_t best = 0;

    Entry& winner() { return entries[best]; }
  };

  Field search(const std::vector<const isa::Chip*>& chips, Grouping grouping = Grouping::ByKind);
  void assemble(Entry& entry);
  Rank rank_of(const Attempt& attempt) const;
  bool ends_search(const Entry& entry) const;
  bool has_only_slips(const Entry& entry) const;
  bool may_fit(const Entry& entry);
  void keep_remembered_chips();
  std::vector<const isa::Chip*> fitting_chips();
  Attempt described(SettingSource source, std::string reason);

  Analysis open_;
  const CheckContext& context_;
  CodeClues clues_;
  /// The path that the guess is remembered under.
  std::string path_;
  std::optional<isa::Target> remembered_;
  std::vector<const isa::Chip*> remembered_chips_;
  std::vector<BuildParameter> parameters_;
  Field field_;
  size_t next_rival_ = 0;
};

}  // namespace gfxasm
