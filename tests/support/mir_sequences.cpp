#include "support/mir_sequences.h"

#include <map>
#include <stdexcept>

#include "base/format.h"
#include "base/strings.h"
#include "isa/records.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test {
namespace {

constexpr std::string_view expert_mode_on = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2";

/// "v[0:1]," gives "$vgpr0_vgpr1,". Any other word stays as it is.
std::string mir_word(std::string_view word) {
  const std::vector<std::string_view> numbers = split(word.substr(1), "[:],");
  if (!contains("vsa", word.substr(0, 1)) || numbers.empty() || !parse_integer(numbers[0])) return std::string(word);
  std::vector<std::string> names;
  for (auto number = parse_integer(numbers[0]).value_or(0); number <= parse_integer(numbers.back()); ++number)
    names.push_back(formatted("{}gpr{}", word[0], number));
  return "$" + joined(names, "_") + (word.ends_with(',') ? "," : "");
}

std::string mir_instruction(std::string_view text) {
  const size_t at = text.find('@');
  std::vector<std::string> words;
  for (const std::string_view word : split(text.substr(0, at), " ")) words.push_back(mir_word(word));
  std::string line = joined(words, " ");
  if (at == std::string_view::npos) return line;
  for (const std::string_view name : split(text.substr(at + 1), " ")) {
    if (contains(line, " ")) line += ",";
    line += name.starts_with('=') ? formatted(" implicit-def ${}", name.substr(1)) : formatted(" implicit ${}", name);
  }
  return line;
}

/// Each sequence is a block of one function. Only a pass that follows paths from the entry needs a way to each.
std::string mir_function(const std::vector<std::string>& sequences, bool links_blocks) {
  std::string text = "---\nname: hazards\nmachineFunctionInfo: { isEntryFunction: true }\nbody: |\n";
  int block = 0;
  for (const std::string& sequence : sequences) {
    if (links_blocks) text += formatted("  bb.{}:\n    S_CBRANCH_SCC1 %bb.{}, implicit $scc\n", block, block + 2);
    block += links_blocks ? 1 : 0;
    text += formatted("  bb.{}:\n", block++);
    for (const std::string_view piece : split(sequence, ";")) {
      const size_t star = piece.find('*');
      if (trimmed(piece) == "S_BRANCH next") {
        text += formatted("    S_BRANCH %bb.{0}\n  bb.{0}:\n", block++);
        continue;
      }
      for (auto count = parse_integer(trimmed(piece.substr(0, star))).value_or(1); count > 0; --count)
        text += "    " + mir_instruction(piece.substr(star + 1)) + "\n";
    }
    text += "    S_ENDPGM 0\n";
  }
  return text + formatted("  bb.{}:\n    S_ENDPGM 0\n...\n", block);
}

/// The instructions of each sequence. A branch, which goes to the next one, gets a label that may be repeated.
std::vector<std::vector<std::string>> llc_sequences(const isa::Target& target, const std::string& function,
                                                    const std::vector<std::string>& options) {
  std::vector<std::string> command{llvm_program("llc"),
                                   "-x=mir",
                                   "-mtriple=amdgcn-amd-amdpal",
                                   "-mcpu=" + std::string(target.chip->name),
                                   "-amdgpu-enable-delay-alu=false",
                                   "-o=-"};
  if (target.wave_size != target.chip->default_wave_size()) command.emplace_back("-mattr=+wavefrontsize64");
  if (target.xnack != isa::FeatureSetting::Any)
    command.emplace_back(target.xnack == isa::FeatureSetting::On ? "-mattr=+xnack" : "-mattr=-xnack");
  command.insert(command.end(), options.begin(), options.end());
  const Outcome outcome = run(command, {.input = function});
  if (outcome.status != 0) throw std::runtime_error("llc failed: " + outcome.errors);
  std::vector<std::vector<std::string>> sequences(1);
  for (const std::string_view whole : split(outcome.output, "\n")) {
    const std::string_view line = trimmed(whole.substr(0, whole.find(';')));
    std::vector<std::string>& lines = sequences.back();
    const bool is_instruction = whole.starts_with('\t') && !line.empty() && !line.starts_with('.');
    if (line == "s_endpgm") {
      sequences.emplace_back();
    } else if (line.starts_with("s_cbranch_scc1")) {
      lines.clear();
    } else if (line.starts_with("s_branch")) {
      lines.emplace_back("s_branch 1f\n1:");
    } else if (is_instruction) {
      lines.emplace_back(line);
    }
  }
  return sequences;
}

bool is_memory_wait(const std::string& line) {
  return line.starts_with("s_wait_") && !line.starts_with("s_wait_alu");
}

MirBatch run_batch(const isa::Target& target, bool is_expert, const std::vector<std::string>& sequences) {
  const std::string function = mir_function(sequences, is_expert);
  const auto plain = llc_sequences(target, function, {"-start-after=amdgpu-wait-sgpr-hazards"});
  const auto padded = is_expert ? llc_sequences(target, function,
                                                {"-start-before=si-insert-waitcnts", "-amdgpu-expert-scheduling-mode"})
                                : llc_sequences(target, function, {"-start-before=post-RA-hazard-rec"});
  MirBatch batch{.target = target};
  for (size_t index = 0; index < sequences.size(); ++index) {
    MirSequence& sequence = batch.sequences.emplace_back(MirSequence{.lines = plain.at(index)});
    size_t matched = 0;
    for (const std::string& line : padded.at(index)) {
      if (matched < sequence.lines.size() && line == sequence.lines[matched]) {
        ++matched;
      } else if (matched + 1 == sequence.lines.size() && !is_memory_wait(line)) {
        sequence.padding.push_back(line);
      }
    }
    if (is_expert) sequence.lines.emplace(sequence.lines.begin(), expert_mode_on);
  }
  return batch;
}

std::vector<std::string> sequences_of(const isa::Record& record) {
  std::vector<std::string> sequences;
  const std::vector<isa::Row> rows = record.rows();
  for (const isa::Row& first : rows) {
    if (first.word(0) == "whole") sequences.emplace_back(first.text());
    if (first.word(0) != "first" && first.word(0) != "both") continue;
    for (const isa::Row& second : rows) {
      if (second.word(0) == "second" || second.word(0) == "both")
        sequences.push_back(formatted("{};{}", first.text(), second.text()));
    }
  }
  return sequences;
}

std::vector<MirBatch> make_mir_batches() {
  const std::string pieces = read_file(source_path("tests/oracle/hazard_pieces.txt"));
  std::map<std::tuple<std::string, int, bool>, std::vector<std::string>> wanted;
  for (const isa::Record& record : isa::all_records(pieces)) {
    const std::vector<std::string> sequences = sequences_of(record);
    const std::string_view xnack = record.head.field("xnack");
    for (const std::string_view chip : split(record.key(), ",")) {
      std::string id(chip);
      if (isa::find_chip(chip)->has_xnack && xnack != "any") id += xnack == "on" ? ":xnack+" : ":xnack-";
      auto& all = wanted[{id, record.head.has("wave64") ? 64 : 0, record.head.has("expert")}];
      all.insert(all.end(), sequences.begin(), sequences.end());
    }
  }
  std::vector<MirBatch> batches;
  batches.reserve(wanted.size());
  for (const auto& [key, sequences] : wanted)
    batches.push_back(run_batch(target_named(std::get<0>(key), std::get<1>(key)), std::get<2>(key), sequences));
  return batches;
}

}  // namespace

const std::vector<MirBatch>& mir_batches() {
  static const std::vector<MirBatch> batches = make_mir_batches();
  return batches;
}

}  // namespace gfxasm::test
