// Each target takes any bytes, gives them to some of gfxasm's readers, and throws if a property of the answers is
// broken. libFuzzer calls them through main.cpp, and replay_test.cpp calls them with the files in inputs/.
#pragma once

#include <array>
#include <string_view>

namespace gfxasm::fuzz {

void fuzz_comments(std::string_view input);
/// A first line of `gfxasm.toml`, `.gitignore` or `compile_commands.json` says what the rest is. Any other input is a
/// command.
void fuzz_flags(std::string_view input);
void fuzz_framing(std::string_view input);
/// The input is a text with an edit in it: `before<|>removed<|>inserted<|>after`.
void fuzz_grammar(std::string_view input);
void fuzz_listing(std::string_view input);
void fuzz_wire(std::string_view input);

struct FuzzTarget {
  std::string_view name;
  void (*run)(std::string_view input);
};

constexpr std::array<FuzzTarget, 6> fuzz_targets{{{"comments", fuzz_comments},
                                                  {"flags", fuzz_flags},
                                                  {"framing", fuzz_framing},
                                                  {"grammar", fuzz_grammar},
                                                  {"listing", fuzz_listing},
                                                  {"wire", fuzz_wire}}};

}  // namespace gfxasm::fuzz
