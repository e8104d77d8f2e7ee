#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "base/format.h"
#include "base/rewriting.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/terminal.h"
#include "cli/unified_diff.h"
#include "ide/formatting.h"
#include "ide/source_scan.h"
#include "project/discovery.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::cli {
namespace {

enum class Found : std::uint8_t { ByName, InFolder };

class FormatRun {
 public:
  explicit FormatRun(const Invocation& invocation) : invocation_(invocation) {}

  ExitStatus run() {
    for (const std::string& path : invocation_.arguments) {
      std::error_code ignored;
      if (path == "-" || !std::filesystem::is_directory(path, ignored)) {
        format_file(path, Found::ByName);
        continue;
      }
      for (const std::string& file :
           find_assembly_files(path, configs_, Fragments::Listed,
                               invocation_.disregards_gitignore ? GitIgnored::Listed : GitIgnored::LeftOut))
        format_file(file, Found::InFolder);
    }
    if (invocation_.format == Format::Json) print_json({{"version", 1}, {"files", results_}});
    if (results_.empty()) return fail(formatted("found no assembly file to format in '{}'", invocation_.arguments[0]));
    if (invocation_.format == Format::Text && invocation_.arguments != std::vector<std::string>{"-"})
      print_error(summary());
    if (refused_count_ > 0) return ExitStatus::Unchecked;
    return changed_count_ > 0 && !writes() ? ExitStatus::Findings : ExitStatus::Clean;
  }

 private:
  bool writes() const { return !invocation_.only_checks && !invocation_.shows_diff; }

  void format_file(const std::string& path, Found found) {
    if (!seen_.insert(path == "-" ? path : identity_of(path)).second) return;
    const auto file = read_input(path, invocation_, files_);
    if (!file) return refuse(file.error().path, file.error().diagnostics.at(0).message);
    if (found == Found::InFolder && scan_source((*file)->text()).is_foreign) return;
    const Result<Revision> revision = revised(*file);
    // An editor that filters its buffer through this must get the text back, whatever went wrong.
    if (!revision && writes() && path == "-" && invocation_.format == Format::Text) print((*file)->stored_bytes());
    if (!revision) return refuse((*file)->path(), revision.error().message);
    const bool is_changed = revision->current->text() != (*file)->text();
    if (writes() && is_changed && path != "-") {
      if (const Result<Done> written = rewrite_files({{*file, revision->current}}); !written)
        return refuse(path, written.error().message);
    }
    changed_count_ += is_changed ? 1 : 0;
    results_.push_back({{"path", (*file)->path()}, {"changed", is_changed}});
    if (invocation_.shows_diff) {
      show("diff", unified_diff(*revision));
    } else if (writes() && path == "-") {
      show("text", revision->current->stored_bytes());
    } else if (is_changed && !writes() && invocation_.format == Format::Text) {
      print(printable((*file)->path()) + " is not formatted\n");
    }
  }

  Result<Revision> revised(const SourcePtr& file) {
    // Settings that cannot be read may be those that exclude the file.
    if (const auto config = configs_.config_for(file->path()); config && !config->errors.empty()) {
      const Diagnostic& first = config->errors.front();
      return Error{formatted("{}: {}", first.place.file->path(), first.message)};
    }
    const auto edits =
        format_checked(syntax::Document(file), std::nullopt, {invocation_.settings, configs_, files_, *assembler_});
    if (!edits) return edits.error();
    std::vector<Edit> places;
    for (const syntax::TextEdit& edit : *edits) places.push_back({{file, edit.range}, edit.text});
    Revision revision(file);
    revision.apply(std::move(places));
    return revision;
  }

  void show(const char* key, const std::string& text) {
    if (invocation_.format == Format::Json) {
      results_.back()[key] = text;
    } else {
      print(text);
    }
  }

  void refuse(const std::string& path, const std::string& reason) {
    ++refused_count_;
    results_.push_back({{"path", path}, {"changed", false}, {"error", reason}});
    fail(formatted("'{}' is left as it is: {}", path, reason));
  }

  std::string summary() const {
    return formatted("{}: {} {}{}\n", counted(results_.size(), "file"), changed_count_,
                     writes() ? "changed" : "would change",
                     refused_count_ > 0 ? formatted(", {} could not be formatted", refused_count_) : "");
  }

  const Invocation& invocation_;
  std::unique_ptr<Assembler> assembler_ = worker::make_supervised_assembler();
  Files files_;
  Configs configs_{files_, invocation_.config_path};
  std::set<std::string> seen_;
  Json results_ = Json::array();
  size_t changed_count_ = 0;
  size_t refused_count_ = 0;
};

}  // namespace

ExitStatus run_fmt(const Invocation& invocation) {
  return FormatRun(invocation).run();
}

}  // namespace gfxasm::cli
