#include "project/directives.h"

#include <set>

#include "base/format.h"
#include "base/include_paths.h"
#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {
namespace {

constexpr size_t most_files = 200;

/// The best directive of one kind so far.
struct Candidate {
  FileRange value;
  bool is_conditional = true;

  void offer(const FileRange& other, bool other_is_conditional) {
    if (!value.file || (is_conditional && !other_is_conditional)) *this = {other, other_is_conditional};
  }
};

class DirectiveSearch {
 public:
  DirectiveSearch(const SourcePtr& main, const std::vector<std::string>& include_folders, const Files& files)
      : main_(main), include_folders_(include_folders), files_(files) {}

  void search(const SourcePtr& file, int outer_depth) {
    const std::string_view text = file->text();
    const size_t last =
        last_place_of(text, {".amdgcn_target", ".amd_amdgpu_isa", ".amdhsa_wavefront_size32", ".include", ".INCLUDE"});
    if (last == std::string_view::npos) return;
    int depth = outer_depth;
    std::vector<std::pair<std::string, int>> includes;
    for_each_statement(text, 0, [&](const StatementExtent& line) {
      if (line.range.empty() || text[line.range.begin] != '.') return line.comment.end < last;
      const TextRange word = word_from(text, line.range.begin);
      const std::string name = lower_case(word.in(text));
      const std::optional<TextRange> quoted = quoted_part(text, line.range);
      if (name.starts_with(".if")) ++depth;
      if (name == ".endif") --depth;
      if (quoted && name == ".include") includes.emplace_back(quoted->in(text), depth);
      if (quoted && (name == ".amdgcn_target" || name == ".amd_amdgpu_isa") && !contains(quoted->in(text), "\\")) {
        target.offer({file, *quoted}, depth > 0);
      }
      const TextRange value{std::min(skip_blanks(text, word.end), line.range.end), line.range.end};
      if (name == ".amdhsa_wavefront_size32" && parse_integer(value.in(text))) wave.offer({file, value}, depth > 0);
      return line.comment.end < last;
    });
    for (const auto& [name, include_depth] : includes) {
      if (target.is_conditional) search_include(name, *file, include_depth);
    }
  }

  Candidate target;
  Candidate wave;

 private:
  void search_include(const std::string& name, const SourceFile& including, int depth) {
    for (const std::string& path : include_paths(name, include_folders_, including.path(), main_->path())) {
      if (searched_.contains(path) || searched_.size() >= most_files) return;
      const auto file = files_.read(path);
      if (!file) continue;
      searched_.insert(path);
      return search(*file, depth);
    }
  }

  const SourcePtr& main_;
  const std::vector<std::string>& include_folders_;
  const Files& files_;
  std::set<std::string> searched_;
};

}  // namespace

Result<Done> read_target_id(std::string_view id, SettingsWriter& writer, const FileRange& place) {
  // The architecture, vendor, system and environment come first, and each may be empty.
  size_t chip_begin = 0;
  for (int field = 0; field < 4; ++field) {
    const size_t dash = id.find('-', chip_begin);
    if (dash == std::string_view::npos || !id.starts_with("amdgcn")) {
      return Error{formatted("expected a target such as \"amdgcn-amd-amdhsa--gfx942\", not \"{}\"", id)};
    }
    chip_begin = dash + 1;
  }
  const std::string_view triple = id.substr(0, chip_begin - 1);
  writer.settings.triple = triple.substr(0, triple.size() - (triple.ends_with('-') ? 1 : 0));
  return writer.set("target", id.substr(chip_begin), place);
}

Settings settings_in_directives(const SourcePtr& file, const std::vector<std::string>& include_folders,
                                const Files& files, std::vector<Diagnostic>& errors) {
  DirectiveSearch search(file, include_folders, files);
  search.search(file, 0);
  Settings settings;
  SettingsWriter writer{settings, SettingSource::Directive};
  if (const FileRange& id = search.target.value; id.file) {
    if (const Result<Done> outcome = read_target_id(id.text(), writer, id); !outcome) {
      errors.push_back(settings_error(id, outcome.error().message));
    }
  }
  if (const FileRange& flag = search.wave.value; flag.file && !search.wave.is_conditional) {
    settings.wave_size = {parse_integer(flag.text()) == 0 ? 64 : 32, SettingSource::Directive, flag};
  }
  return settings;
}

}  // namespace gfxasm
