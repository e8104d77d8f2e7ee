#include "fuzz/properties.h"

#include <algorithm>
#include <stdexcept>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm::fuzz {
namespace {

void require_in_its_file(const FileRange& place) {
  if (place.file) require_inside(place.range, place.file->text());
}

template <typename T>
int number_of(const std::optional<Chosen<T>>& setting) {
  if (!setting) return -1;
  require_in_its_file(setting->place);
  return static_cast<int>(setting->value);
}

}  // namespace

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("it does not hold that ") + property);
}

void require_inside(TextRange range, std::string_view text) {
  require(range.begin <= range.end && range.end <= text.size(), "a range lies inside its text");
}

void require_sound(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    require(diagnostic.place.file && !diagnostic.message.empty(), "a diagnostic has a file and a message");
    require_in_its_file(diagnostic.place);
  }
}

std::string padded(std::string_view input) {
  constexpr std::string_view mark = "<pad>";
  std::string text(input);
  for (int count = 0; count < 2; ++count) {
    if (const size_t at = text.find(mark); at != std::string::npos) text.replace(at, mark.size(), 16 << 10, 'x');
  }
  return text;
}

std::vector<std::string_view> chunks_of(std::string_view bytes) {
  const size_t least = bytes.size() / 64 + 1;
  std::vector<std::string_view> chunks;
  while (!bytes.empty()) {
    chunks.push_back(bytes.substr(0, least + static_cast<unsigned char>(bytes[0]) % 8));
    bytes.remove_prefix(chunks.back().size());
  }
  return chunks;
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string result;
  while (true) {
    const size_t size = std::ranges::find_if(text, is_line_end) - text.begin();
    result += text.substr(0, size);
    if (size == text.size()) return result;
    result += line_end;
    text.remove_prefix(size + (text.substr(size).starts_with("\r\n") ? 2 : 1));
  }
}

std::string values_of(const Settings& settings) {
  require(!settings.assembler, "no file names a program to run");
  std::string text =
      formatted("{} {} {} {} {} {} {} {}", number_of(settings.wave_size), number_of(settings.stepping),
                number_of(settings.true16), number_of(settings.cu_mode), number_of(settings.code_object_version),
                settings.triple.value_or(""), settings.includer ? settings.includer->value : "",
                joined(settings.include_folders, ":"));
  if (settings.targets) {
    require_in_its_file(settings.targets->place);
    require(!settings.targets->value.empty(), "a choice of targets holds one");
    for (const isa::Target& target : settings.targets->value) text += " " + target.id();
  }
  for (const auto& [name, value] : settings.defines) text += formatted(" {}={}", name, value);
  for (const auto& [id, level] : settings.rules)
    text += formatted(" {}={}", id, level.value ? name_of(*level.value) : "off");
  return text;
}

}  // namespace gfxasm::fuzz
