#pragma once

#include <unordered_map>

#include "ide/navigation/excerpts.h"
#include "ide/snapshot.h"

namespace gfxasm::navigation {

/// Symbols and macros may share a name.
enum class NameKind : std::uint8_t { Symbol, Macro };

enum class Role : std::uint8_t { Definition, Use, Descriptor, Metadata };

/// One time that a name was read, or one place where it stands unread.
struct Mention {
  /// Where it was typed: for a name that a macro takes as an argument, in the call. In `name.kd`, the name alone.
  FileRange place;
  Role role = Role::Use;
  /// Without a buffer if the assembler never read it as this name.
  Span span;
  /// Where it is pasted together, if it is.
  Span pasted;
  /// The one that it makes or sees, in `Program::definitions` or `Program::macros`.
  Index definition = no_index;
  std::optional<std::int64_t> value;
};

/// What navigation has worked out about one snapshot. Each part is made when it is first needed.
class NameIndex {
 public:
  explicit NameIndex(Snapshot& snapshot) : snapshot_(snapshot) {}

  Excerpts& excerpts_of(const SourcePtr& file);
  Excerpt excerpt_at(const SourcePtr& file, Offset offset);

  /// Each time that the assembler read the name: first the definitions, then the rest. None without a program.
  const std::vector<Mention>& assembled(NameKind kind, std::string_view name);
  /// Those of them that were typed at `place`.
  std::vector<Mention> assembled_at(NameKind kind, std::string_view name, const FileRange& place);
  /// True if the assembler defined such a macro, wherever and for however long.
  bool has_macro(std::string_view name) const;
  /// True if an instruction was assembled from that word. A macro may stand in for one on some chips only.
  bool is_mnemonic(const FileRange& word);
  /// The readings of `place` that were carried out, or else those that a conditional passed over.
  std::vector<Span> readings(const FileRange& place);

  std::optional<Index> find_symbol(std::string_view name);
  /// These index `Program::definitions` and `Program::uses`, in the order assembled.
  std::span<const Index> definitions_of(Index symbol) { return records().definitions[symbol]; }
  std::span<const Index> uses_of(Index symbol) { return records().uses[symbol]; }
  /// The symbol's last definition before `span`, or `no_index`.
  Index definition_in_force(Index symbol, Span span);
  /// The value of the expression, even if the assembler never worked it out, as in a macro's argument.
  std::optional<std::int64_t> value_of(Span expression);

 private:
  struct Records {
    std::unordered_map<std::string_view, Index> symbols;
    std::vector<std::vector<Index>> definitions;
    std::vector<std::vector<Index>> uses;
    /// Sorted.
    std::vector<Span> inactive;
  };

  const Records& records();
  bool is_inactive(Span span);
  Mention mention_at(Span span, Role role, Index definition);
  void add_symbol(std::string_view spelling, size_t name_size, std::vector<Mention>& mentions);
  void add_metadata(std::string_view name, std::vector<Mention>& mentions);
  void add_macro(std::string_view name, std::vector<Mention>& mentions);

  Snapshot& snapshot_;
  std::optional<Records> records_;
  std::map<std::string, Excerpts> excerpts_;
  /// By spelling, and sorted.
  std::map<std::string, std::vector<FileRange>> mnemonics_;
  std::map<std::pair<NameKind, std::string>, std::vector<Mention>> mentions_;
};

/// True if `.amdhsa_kernel` stands before `offset`.
bool names_descriptor(std::string_view text, Offset offset);

}  // namespace gfxasm::navigation
