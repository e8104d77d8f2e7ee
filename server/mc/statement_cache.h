#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/CachedHashString.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <optional>

#include "mc/run.h"

namespace gfxasm::mc {

/// Most statements of a real kernel repeat an earlier one, and parsing them is most of LLVM's time. This remembers
/// what a statement gave by its text and by the value of every symbol that it names.
///
/// Parsing also raises `.amdgcn.next_free_vgpr` and its kin. A repeat could raise them no further, unless the source
/// has set them since; that starts a new `Run::epoch`, which is part of the key. What an earlier run
/// assembled is taken only if it would not raise them either.
class StatementCache {
 public:
  struct Outcome {
    Index form = 0;
    unsigned opcode = 0;
  };

  explicit StatementCache(Run& run) : run_(run) {}

  /// On a hit, logs the statement's uses of symbols, as parsing would have.
  std::optional<Outcome> find(Span statement, std::string_view text);

  /// For the statement that `find` just missed, once it has assembled to bytes that layout cannot change.
  /// `first_use` is the size that `uses` had before it was parsed.
  void add(Span statement, std::string_view text, size_t first_use, Outcome outcome);

 private:
  struct Dependency {
    Index symbol;
    /// From the start of the statement.
    TextRange range;
    /// False for a word that only has a symbol's name, such as a modifier.
    bool is_use;
  };

  std::optional<Outcome> find_in_run(Span statement, std::string_view text);
  std::optional<Outcome> find_in_archive(Span statement, std::string_view text);
  /// Returns the statement's shape, and leaves its key in `key_`; nothing if it cannot be remembered.
  std::optional<Index> add_to_run(Span statement, std::string_view text, size_t first_use, Outcome outcome);
  /// What a key of the archive starts with, in place of the one number that starts one of this run.
  std::array<std::int64_t, 2> archive_prefix(Index shape) const;
  /// False if the outcome may depend on more than symbols' values.
  bool find_dependencies(Span statement, std::string_view text, size_t first_use);
  /// Fills `key_`. False if some symbol is no plain number.
  bool make_key(Index shape);
  std::span<const Dependency> dependencies_of(Index shape) const;

  Run& run_;
  /// The texts lie in LLVM's buffers, which last for the run.
  llvm::DenseMap<llvm::CachedHashStringRef, Index> shapes_by_text_;
  std::vector<Slice> shapes_;
  std::vector<Dependency> dependencies_;
  llvm::StringMap<Outcome, llvm::BumpPtrAllocator> outcomes_;
  llvm::SmallVector<std::int64_t, 16> key_;
};

}  // namespace gfxasm::mc
