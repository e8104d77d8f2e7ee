// Branches, by the address that their bytes lead to. Nothing is known of them in a program that has no layout.
#pragma once

#include "ide/navigation/name_index.h"

namespace gfxasm::navigation {

struct Branch {
  /// The label or the number.
  Span operand;
  Address target;
};

/// None if the instruction is no direct branch or call.
std::optional<Branch> branch_of(const Program& program, const Instruction& instruction);

/// True if the operand is a number or comes to one, and so counts words.
bool is_numeric(Snapshot& snapshot, const Branch& branch);

/// Each expansion of the numeric branch whose operand is written at the cursor.
std::vector<Branch> numeric_branches_at(Snapshot& snapshot, const Cursor& cursor);

/// Finds statements by address.
class AddressIndex {
 public:
  explicit AddressIndex(const Program& program);

  /// The instruction that starts there, or the data that holds it. Without a buffer if there is neither.
  Span statement_at(Address address) const;
  /// Empty if no named label stands there.
  std::string_view label_at(Address address) const;

 private:
  struct Entry {
    Address address;
    std::uint32_t size_bytes = 0;
    Span statement;
  };

  std::vector<Entry> statements_;
  std::map<Address, std::string_view> labels_;
};

/// The `1:` that `reference`, such as `1f` or `1b`, leads to: in each expansion, or else in the text as written.
std::vector<FileRange> numeric_labels_of(Snapshot& snapshot, const FileRange& reference);

/// The places in `file` where `spelling` is a token of that kind.
std::vector<FileRange> tokens_spelled(Snapshot& snapshot, const SourcePtr& file, std::string_view spelling,
                                      syntax::TokenKind kind);

}  // namespace gfxasm::navigation
