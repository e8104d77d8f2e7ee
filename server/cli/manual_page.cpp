#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "cli/usage.h"

namespace gfxasm::cli {
namespace {

constexpr std::string_view manual_ending = R"(.SH FILES
.TP
.I gfxasm.toml
The settings for the files in its folder and below.
A comment in a source file, such as \fB// gfxasm: target=gfx942\fR, wins over it, and an option wins over both.
.TP
.I PREFIX/share/gfxasm/gfxasm.schema.json
The JSON schema of those settings.
.TP
.I PREFIX/share/gfxasm/nvim
The Neovim plugin.
.SH SEE ALSO
.BR llvm\-mc (1),
and the full manual in
.IR PREFIX/share/doc/gfxasm .
)";

std::string roff_text(std::string_view text) {
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char character : text) {
    result += character == '-'    ? "\\-"
              : character == '\\' ? "\\e"
              : character == '\'' ? "\\(aq"
                                  : std::string(1, character);
  }
  return result;
}

std::string roff_entry(const UsageItem& item) {
  std::vector<std::string> heading;
  if (!item.flags.empty()) heading.push_back("\\fB" + roff_text(joined(item.flags, ", ")) + "\\fR");
  if (!item.value_name.empty()) heading.push_back("\\fI" + roff_text(item.value_name) + "\\fR");
  return formatted(".TP\n{}\n{}\n", joined(heading, " "), roff_text(item.description));
}

/// The entries of the options that most commands have, which are listed once.
std::vector<std::string> shared_entries(const Usage& usage) {
  std::vector<std::string> entries;
  for (const Usage& command : usage.commands) std::ranges::transform(command.items, back_inserter(entries), roff_entry);
  std::vector<std::string> shared;
  for (const std::string& entry : entries) {
    if (std::ranges::count(entries, entry) * 2 > std::ssize(usage.commands) && std::ranges::count(shared, entry) == 0)
      shared.push_back(entry);
  }
  return shared;
}

std::string manual_section(const Usage& command, const std::vector<std::string>& shared) {
  std::string heading = "gfxasm " + command.name;
  std::string entries;
  size_t shared_count = 0;
  for (const UsageItem& item : command.items) {
    if (item.flags.empty()) heading += item.is_required ? " " + item.value_name : " [" + item.value_name + "]";
    if (std::ranges::count(shared, roff_entry(item)) > 0) {
      ++shared_count;
    } else {
      entries += roff_entry(item);
    }
  }
  return formatted(".SS {}\n{}.{}{}\n{}", roff_text(heading), roff_text(command.description),
                   command.footer.empty() ? "" : "\n" + roff_text(command.footer),
                   shared_count * 2 > shared.size() ? "\nIt takes the shared options." : "", entries);
}

}  // namespace

std::string manual_page(const Usage& usage) {
  std::string page = formatted(
      ".TH GFXASM 1 \"\" \"gfxasm {}\"\n.ad l\n.nh\n.SH NAME\ngfxasm \\- {}\n.SH SYNOPSIS\n.B gfxasm\n"
      "\\fICOMMAND\\fR [\\fIOPTION\\fR]... [\\fIARGUMENT\\fR]...\n.br\n.B gfxasm \\-\\-version\n.SH COMMANDS\n",
      GFXASM_VERSION, roff_text(usage.description));
  const std::vector<std::string> shared = shared_entries(usage);
  for (const Usage& command : usage.commands) page += manual_section(command, shared);
  const std::string_view statuses = trimmed(std::string_view(usage.footer).substr(usage.footer.find(':') + 1));
  return formatted("{}.SH SHARED OPTIONS\n{}.SH EXIT STATUS\n{}\n{}", page, joined(shared, ""), roff_text(statuses),
                   manual_ending);
}

}  // namespace gfxasm::cli
