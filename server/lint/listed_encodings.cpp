#include "lint/listed_encodings.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/lexical.h"
#include "isa/instructions.h"
#include "program/listing.h"

namespace gfxasm {
namespace {

constexpr size_t most_listed_mnemonics = 64;
/// `s_nop 0` on every chip.
constexpr std::uint32_t filler_word = 0xBF800000;
/// As many as a chip may take for the rest of an instruction that it misreads.
constexpr size_t filler_word_count = 4;

std::string bare_mnemonic_of(std::string_view statement) {
  return isa::split_mnemonic(word_from(statement, 0).in(statement)).name;
}

/// The first listed instruction of each mnemonic, as one run of bytes.
struct ListedSample {
  std::vector<std::uint8_t> bytes;
  std::map<Offset, std::string> mnemonics_by_offset;

  explicit ListedSample(std::string_view text) {
    std::set<std::string> seen;
    for_each_statement(text, 0, [&](const StatementExtent& line) {
      std::string mnemonic = bare_mnemonic_of(line.range.in(text));
      if (mnemonic.empty() || mnemonic[0] == '.' || seen.contains(mnemonic)) return true;
      std::vector<std::uint32_t> words = listed_words(line.comment.in(text));
      if (words.empty()) return true;
      mnemonics_by_offset[bytes.size()] = mnemonic;
      seen.insert(std::move(mnemonic));
      words.insert(words.end(), filler_word_count, filler_word);
      for (const std::uint32_t word : words) {
        for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<std::uint8_t>(word >> shift));
      }
      return seen.size() < most_listed_mnemonics;
    });
  }

  size_t count_read_by(const isa::Chip& chip, Assembler& assembler) const {
    const auto decoded = assembler.disassemble(isa::default_target(chip), bytes);
    if (!decoded) return 0;
    return std::ranges::count_if(*decoded, [&](const DecodedInstruction& instruction) {
      const auto listed = mnemonics_by_offset.find(instruction.offset_bytes);
      return listed != mnemonics_by_offset.end() && listed->second == bare_mnemonic_of(instruction.text);
    });
  }
};

}  // namespace

std::vector<const isa::Chip*> chips_that_read_listing(std::string_view text, std::vector<const isa::Chip*> chips,
                                                      Assembler& assembler) {
  if (!is_listing(text)) return chips;
  const ListedSample sample(text);
  const size_t total = sample.mnemonics_by_offset.size();
  // The last chip of an architecture has the most of its instructions.
  std::map<std::string_view, const isa::Chip*> by_architecture;
  for (const isa::Chip* const chip : chips) by_architecture[chip->architecture] = chip;
  std::map<isa::Generation, size_t> counts;
  size_t best = 0;
  for (const auto& [architecture, chip] : by_architecture) {
    size_t& count = counts[chip->generation];
    if (count < total) count = std::max(count, sample.count_read_by(*chip, assembler));
    best = std::max(best, count);
  }
  if (best * 2 > total) std::erase_if(chips, [&](const isa::Chip* chip) { return counts[chip->generation] < best; });
  return chips;
}

}  // namespace gfxasm
