#include "project/compiler_flags.h"

#include <algorithm>

#include "base/strings.h"
#include "project/wave_size.h"

namespace gfxasm {
namespace {

/// With `-Wa,a,b` opened up, and `--option` spelt `-option`, as LLVM's tools allow.
std::vector<std::string> plain_words(const std::vector<std::string>& command) {
  std::vector<std::string> words;
  for (const std::string& word : command) {
    const bool is_list = word.starts_with("-Wa,");
    for (const std::string_view part :
         is_list ? split(std::string_view(word).substr(4), ",") : std::vector<std::string_view>{word}) {
      if (part != "-Xassembler" && part != "-Xclang" && part != "-mllvm")
        words.emplace_back(part.substr(part.starts_with("--") ? 1 : 0));
    }
  }
  return words;
}

/// False if the words show that clang runs no C preprocessor, so that `-D` does nothing.
bool may_preprocess(const std::vector<std::string>& words) {
  const auto has_ending = [&](std::string_view ending) {
    return std::ranges::any_of(words, [&](const std::string& word) { return word.ends_with(ending); });
  };
  return has_ending("assembler-with-cpp") || !(has_ending("assembler") || has_ending(".s"));
}

class FlagReader {
 public:
  FlagReader(const std::vector<std::string>& command, SettingsWriter& writer, const FileRange& place)
      : words_(plain_words(command)), may_preprocess_(may_preprocess(words_)), writer_(writer), place_(place) {}

  Result<Done> read() {
    for (; next_ < words_.size(); ++next_) read_flag();
    for (const std::string& target : targets_) set("target", contains(target, ":") ? target : target + features_);
    return outcome_;
  }

 private:
  void set(std::string_view key, std::string_view value) {
    Result<Done> outcome = writer_.set(key, value, place_);
    if (outcome_) outcome_ = std::move(outcome);
  }

  /// The value of `-name=value` or `-name value`; for a one-letter name, also of `-Nvalue`.
  std::optional<std::string> value_of(std::string_view name) {
    const std::string& word = words_[next_];
    if (word == name) return next_ + 1 < words_.size() ? std::optional(words_[++next_]) : std::nullopt;
    if (!word.starts_with(name) || (name.size() > 2 && word[name.size()] != '=')) return std::nullopt;
    return word.substr(name.size() + (word[name.size()] == '=' ? 1 : 0));
  }

  std::optional<std::string> value_of_either(std::string_view name, std::string_view other_name) {
    if (std::optional<std::string> value = value_of(name)) return value;
    return value_of(other_name);
  }

  void read_feature(std::string_view feature) {
    if (feature == "+wavefrontsize64" || feature == "+wavefrontsize32") set("wave", feature.substr(feature.size() - 2));
    auto& wave = writer_.settings.wave_size;
    if (feature == "-wavefrontsize64" && (!wave || wave->value == 64)) wave = {own_wave_size, writer_.source, place_};
    if (feature.substr(1) == "gfx1250-b0-specific") set("stepping", feature[0] == '+' ? "b0" : "a0");
    if (feature.substr(1) == "cumode") writer_.settings.cu_mode = {feature[0] == '+', writer_.source, place_};
    if (feature.substr(1) == "xnack" || feature.substr(1) == "sramecc")
      features_ += ":" + std::string(feature.substr(1)) + feature[0];
  }

  void read_code_object_version(const std::string& text) {
    // LLVM 22 writes no other, and code for an older one still parses.
    if (text == "4" || text == "5" || text == "6")
      writer_.settings.code_object_version = {text[0] - '0', writer_.source, place_};
  }

  void read_flag() {
    const std::string& word = words_[next_];
    std::optional<std::string> value;
    if (word == "-mwavefrontsize64" || word == "-mno-wavefrontsize64") {
      read_feature(word == "-mwavefrontsize64" ? "+wavefrontsize64" : "-wavefrontsize64");
    } else if (word == "-mcumode" || word == "-mno-cumode") {
      read_feature(word == "-mcumode" ? "+cumode" : "-cumode");
    } else if (value = value_of_either("-mcode-object-version", "-amdhsa-code-object-version"); value) {
      read_code_object_version(*value);
    } else if (value = value_of_either("-mcpu", "-target-cpu"); value) {
      targets_ = {*value};
    } else if (value = value_of_either("-offload-arch", "-amdgpu-target"); value) {
      for (const std::string_view target : split(*value, ",")) targets_.emplace_back(target);
    } else if (value = value_of_either("-mattr", "-target-feature"); value) {
      for (const std::string_view feature : split(*value, ",")) read_feature(feature);
    } else if (value = value_of_either("-triple", "-target"); value) {
      if (value->starts_with("amdgcn")) writer_.settings.triple = *value;
    } else if (value = value_of("-defsym"); value) {
      set("define", *value);
    } else if (value = value_of("-D"); value) {
      // A macro may stand for any text, and only a number can be a symbol.
      if (may_preprocess_) static_cast<void>(writer_.set("define", *value, place_));
    } else if (value = value_of("-I"); value) {
      set("include", *value);
    }
  }

  std::vector<std::string> words_;
  bool may_preprocess_;
  SettingsWriter& writer_;
  const FileRange& place_;
  size_t next_ = 0;
  std::vector<std::string> targets_;
  std::string features_;
  Result<Done> outcome_ = Done{};
};

}  // namespace

std::vector<std::string> shell_words(std::string_view command) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    const char character = command[at];
    if (character == '\\' && quote != '\'' && at + 1 < command.size()) {
      if (const char escaped = command[++at]; escaped != '\n' && escaped != '\r') words.back() += escaped;
    } else if (quote != 0 ? character == quote : character == '"' || character == '\'') {
      quote = quote != 0 ? '\0' : character;
    } else if (quote == 0 && trimmed({&character, 1}).empty()) {
      words.emplace_back();
    } else {
      words.back() += character;
    }
  }
  std::erase(words, "");
  return words;
}

Result<Done> read_compiler_words(const std::vector<std::string>& words, SettingsWriter& writer,
                                 const FileRange& place) {
  return FlagReader(words, writer, place).read();
}

Result<Done> read_compiler_flags(std::string_view command, SettingsWriter& writer, const FileRange& place) {
  return read_compiler_words(shell_words(command), writer, place);
}

}  // namespace gfxasm
