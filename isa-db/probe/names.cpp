#include "probe/names.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/data_files.h"
#include "isa/instructions.h"

namespace gfxasm::probe {
namespace {

std::string_view own_executable() {
  static const std::string bytes = [] {
    std::ostringstream content;
    content << std::ifstream("/proc/self/exe", std::ios::binary).rdbuf();
    return std::move(content).str();
  }();
  return bytes;
}

/// The matcher's table is one string that holds each mnemonic after its length, in order, and ends in a zero.
std::set<std::string> matcher_mnemonics() {
  const std::string_view bytes = own_executable();
  // Put together here, so that the search cannot find its own pattern.
  std::string first = "buffer_atomic_add";
  first.insert(first.begin(), static_cast<char>(first.size()));
  std::set<std::string> names;
  for (size_t offset = bytes.find(first); offset < bytes.size() && bytes[offset] != 0; offset += 1 + bytes[offset]) {
    names.emplace(bytes.substr(offset + 1, bytes[offset]));
  }
  if (!names.contains("v_xor_b32")) throw std::runtime_error("LLVM's table of mnemonics was not found");
  return names;
}

std::set<std::string> candidate_mnemonics() {
  std::set<std::string> names = matcher_mnemonics();
  for (const std::string_view line : split(isa::data_file("data/alias-candidates.txt"), "\n")) {
    if (!line.starts_with('#')) names.emplace(line);
  }
  return names;
}

}  // namespace

std::set<std::string> mnemonics_of(Assembler& assembler) {
  static const std::set<std::string> candidates = candidate_mnemonics();
  std::set<std::string> names = candidates;
  std::erase_if(names, [&](const std::string& name) {
    // A few entries of the table end in a suffix by mistake. The parser takes it off, so no line can reach them.
    if (!isa::split_mnemonic(name).suffix.empty()) return true;
    if (assembler.encode(name)) return false;
    const std::string& error = assembler.error();
    return error.starts_with("invalid instruction") || error.starts_with("instruction not supported") ||
           error.starts_with("instruction requires wavesize");
  });
  return names;
}

bool is_internal_name(std::string_view name) {
  return contains(name, "_fake16") || contains(name, "_t16") || contains(name, "_gfx") || name.ends_with("_pseudo") ||
         name.ends_with("_op_sel");
}

std::set<std::string> strings_starting_with(std::string_view prefix) {
  const std::string_view bytes = own_executable();
  std::set<std::string> found;
  for (size_t begin = bytes.find(prefix); begin != std::string_view::npos; begin = bytes.find(prefix, begin + 1)) {
    size_t end = begin;
    while (end < bytes.size() && is_word_character(bytes[end])) ++end;
    if (end < bytes.size() && bytes[end] == 0 && end > begin + prefix.size())
      found.emplace(bytes.substr(begin, end - begin));
  }
  return found;
}

}  // namespace gfxasm::probe
