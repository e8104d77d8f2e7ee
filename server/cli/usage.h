// The command line's definition as plain data, and the files that are generated from it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own name
class App;
}

namespace gfxasm::cli {

/// What a shell offers for a value.
enum class Offered : std::uint8_t { Nothing, Words, Files, Folders };

/// An option, or a command's other words.
struct UsageItem {
  /// "-j" and "--jobs"; none if it is no option.
  std::vector<std::string> flags;
  /// "FILE", "32|64"; empty if it takes no value.
  std::string value_name;
  std::string description;
  bool is_required = false;
  Offered offered = Offered::Nothing;
  std::vector<std::string> words;
};

/// Of gfxasm itself, or of one of its commands.
struct Usage {
  std::string name;
  std::string description;
  std::string footer;
  std::vector<UsageItem> items;
  std::vector<Usage> commands;
};

Usage usage_of(const CLI::App& app);

/// In roff, with the `man` macros.
std::string manual_page(const Usage& usage);

std::string bash_completions(const Usage& usage);
std::string zsh_completions(const Usage& usage);
std::string fish_completions(const Usage& usage);

}  // namespace gfxasm::cli
