// What may be typed at the cursor. It answers from the newest text and the last check, and never waits for another.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ide/page.h"
#include "ide/typing/scope.h"

namespace gfxasm::completion {

enum class Kind : std::uint8_t {
  Instruction,
  Register,
  Modifier,
  /// What may follow a modifier's colon.
  ModifierValue,
  /// `hwreg`, `vmcnt`.
  Function,
  /// `HW_REG_MODE`, `.amdgcn.next_free_vgpr`.
  BuiltInName,
  Directive,
  DescriptorField,
  MetadataKey,
  /// `off`, `::`, a number.
  Word,
  Label,
  Symbol,
  Macro,
  Parameter,
};

enum class Rank : std::uint8_t {
  /// The line does not assemble without this, or another of the same rank.
  Needed,
  Likely,
  Usual,
  Rare,
};

/// Text with places that the user is to fill in. Nothing in it is markup.
struct Snippet {
  struct Piece {
    std::string text;
    bool is_placeholder = false;

    bool operator==(const Piece&) const = default;
  };
  std::vector<Piece> pieces;

  Snippet& text(std::string_view text) { return add({std::string(text)}); }
  Snippet& placeholder(std::string_view text) { return add({std::string(text), true}); }
  bool operator==(const Snippet&) const = default;

 private:
  Snippet& add(Piece piece) {
    pieces.push_back(std::move(piece));
    return *this;
  }
};

/// What an item's documentation is about.
struct Subject {
  /// Empty if it has no documentation.
  std::string name;
  /// For a modifier, the instruction that it is written on.
  std::string mnemonic;
};

struct Item {
  std::string label;
  Kind kind = Kind::Word;
  Rank rank = Rank::Usual;
  /// A few words to show beside the label.
  std::string detail;
  /// What the typed word is compared with; empty for the label.
  std::string filter;
  /// What to insert; empty for the label.
  std::string text;
  /// What to insert instead where snippets work; may be empty.
  Snippet snippet;
  Subject subject;
  /// The one that it was found for.
  isa::Target target;
};

/// The most items in one list.
constexpr size_t item_limit = 1000;

struct List {
  /// In the cursor's file: the whole word at the cursor.
  TextRange replaced;
  /// Those that match the typed part of the word, the best first.
  std::vector<Item> items;
  /// Typing on may bring items that are not among these.
  bool is_incomplete = false;
};

/// With several targets it offers what all of them take, and with none what any might.
List complete(typing::Snapshots snapshots, const Cursor& cursor);

std::optional<Page> documentation_of(Kind kind, const Subject& subject, const isa::Target& target);

}  // namespace gfxasm::completion
