#include "project/listing_header.h"

#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr size_t header_bytes = 4096;

/// The longest chip's name that `text` starts with, unless more digits follow.
std::string_view chip_name_at(std::string_view text) {
  for (std::string_view name = text.substr(0, sizeof "gfx10-3-generic"); name.size() > 3; name.remove_suffix(1)) {
    const bool is_whole = name.size() == text.size() || !is_digit(text[name.size()]);
    if (is_whole && !contains(name, ":") && trimmed(name) == name && isa::parse_target(name)) return name;
  }
  return {};
}

}  // namespace

Settings settings_in_listing_header(const SourcePtr& file) {
  Settings settings;
  const std::string_view text = file->text();
  const size_t format = text.substr(0, header_bytes).find("file format ");
  if (format == std::string_view::npos) return settings;
  const size_t begin = text.find_last_of("/\r\n", format) + 1;
  const std::string_view object = trimmed(text.substr(begin, format - begin));
  const size_t at = object.ends_with(':') ? object.rfind("gfx") : std::string_view::npos;
  const std::string_view chip = at == std::string_view::npos ? "" : chip_name_at(object.substr(at));
  if (const Result<isa::Target> target = isa::parse_target(chip)) {
    settings.targets = {
        {*target}, SettingSource::Metadata, {file, TextRange::of(chip, text)}, "the listing's header names it"};
  }
  return settings;
}

}  // namespace gfxasm
