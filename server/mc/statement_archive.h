#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <optional>

#include "program/program.h"

namespace gfxasm::mc {

/// What statements assembled to in earlier runs. The kernels of one generator share most of their statements, and so
/// do two versions of an edited file. `StatementCache` decides what a key must hold.
class StatementArchive {
 public:
  /// A word of a statement that names a symbol.
  struct Word {
    TextRange range;
    bool is_use = false;

    bool operator==(const Word&) const = default;
  };

  struct Shape {
    Index number = 0;
    std::vector<Word> words;
  };

  struct Entry {
    Form form;
    unsigned opcode = 0;
    /// One more than the highest of each that it names.
    int vgpr_count = 0;
    int sgpr_count = 0;
  };

  /// Call it before each run. It forgets everything once it has grown too large.
  void begin_run();
  /// A worker that assembles one file would fill it for nothing, so it stays empty in the first run.
  bool is_open() const { return run_count_ > 1; }

  const Shape* find_shape(std::string_view text) const;
  /// Null if the archive is full, or has the text with other words.
  const Shape* add_shape(std::string_view text, std::vector<Word> words);

  const Entry* find(llvm::StringRef key) const;
  void add(llvm::StringRef key, const AssemblerRecords& records, Index form, unsigned opcode);
  /// Returns the new form's index.
  Index copy_into(AssemblerRecords& records, const Entry& entry) const;

 private:
  bool is_full() const;

  llvm::StringMap<Shape, llvm::BumpPtrAllocator> shapes_;
  llvm::StringMap<Entry, llvm::BumpPtrAllocator> entries_;
  /// What the entries' forms point into.
  AssemblerRecords parts_;
  std::uint64_t run_count_ = 0;
};

}  // namespace gfxasm::mc
