#include <doctest/doctest.h>

#include "base/format.h"
#include "base/strings.h"
#include "project/file_settings.h"
#include "support/scratch.h"

namespace gfxasm::test::project_settings {
namespace {

struct Project : Scratch {
  FileSettings settings(const std::string& text, const std::string& name = "k.s") const {
    const Files files;
    Configs configs(files, "");
    return settings_for(make_source(path(name), text), options, configs, files);
  }

  /// "gfx942 wave64 from config".
  std::string choice(const std::string& text, const std::string& name = "k.s") const {
    const FileSettings chosen = settings(text, name);
    REQUIRE(chosen.targets.size() == 1);
    CHECK(chosen.diagnostics.empty());
    return formatted("{} wave{} from {}", chosen.targets[0].id(), chosen.targets[0].wave_size,
                     name_of(chosen.settings.targets->source));
  }

  /// "line:column message" of the one error, which must keep the file from being checked.
  std::string error(const std::string& text) const {
    const FileSettings chosen = settings(text);
    CHECK(chosen.targets.empty());
    REQUIRE(chosen.diagnostics.size() == 1);
    const Diagnostic& only = chosen.diagnostics[0];
    CHECK(only.leaves_code_unchecked);
    const Position position = only.place.file->position_of(only.place.range.begin, ColumnUnit::CodePoint);
    return formatted("{}:{} {}", position.line + 1, position.column + 1, only.message);
  }

  Settings options;
};

const std::string directive = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx90a:xnack-\"\n";

TEST_CASE_FIXTURE(Project, "options win over comments and those over directives and those over gfxasm.toml") {
  const std::string comment = "// gfxasm: target=gfx1100 wave=64\n";
  write("gfxasm.toml", "target = 'gfx942'\n");
  CHECK(choice("") == "gfx942 wave64 from config");
  CHECK(choice(directive) == "gfx90a:xnack- wave64 from directive");
  CHECK(choice(directive + comment) == "gfx1100 wave64 from comment");
  REQUIRE(SettingsWriter{options, SettingSource::Option}.set("target", "gfx1030"));
  CHECK(choice(directive + comment) == "gfx1030 wave64 from option");
}

TEST_CASE_FIXTURE(Project, "a chosen chip takes the features that the file declares") {
  CHECK(choice("; gfxasm: target=gfx90a\n" + directive) == "gfx90a:xnack- wave64 from comment");
}

TEST_CASE_FIXTURE(Project, "settings are read from every form of comment and from no string") {
  for (const char* const text :
       {"# gfxasm: target=fiji", "/* gfxasm: target=GFX803 */", "\t;;gfxasm:target=gfx803\r\n"})
    CHECK(choice(text) == "gfx803 wave64 from comment");
  CHECK(settings(".ascii \"// gfxasm: target=gfx803\"\n// " + directive).targets.empty());
}

TEST_CASE_FIXTURE(Project, "a directive is found in an include") {
  write("target.inc", ".include \"target.inc\"\n" + directive);
  CHECK(choice(".include \"target.inc\"\n") == "gfx90a:xnack- wave64 from directive");
}

TEST_CASE_FIXTURE(Project, "the nearest gfxasm.toml applies with its overrides") {
  write("gfxasm.toml", R"(
target = "gfx942"                 # or a list
include = ["inc"]
exclude = ["third_party/**"]
define = { ROCM_METADATA_VERSION = 5 }
rules = { true16-suffix = "off", missing-wait = "error" }

[[override]]
files = ["rdna/**"]
flags = "-mcpu=gfx1100 -mwavefrontsize64 -Wa,-defsym,N=4"   # pasted from a clang or llvm-mc command

[[override]]
files = ["rdna/new.s"]
target = "gfx1201"
)");
  write("old/gfxasm.toml", "\uFEFFtarget = \"gfx900\"\r\n");
  CHECK(choice("", "cdna/k.s") == "gfx942 wave64 from config");
  CHECK(choice("", "rdna/deep/k.s") == "gfx1100 wave64 from config");
  CHECK(choice("", "rdna/new.s") == "gfx1201 wave64 from config");
  CHECK(choice("", "old/k.s") == "gfx900 wave64 from config");
  const Settings merged = settings("// gfxasm: define=N=8 include=own\n", "rdna/k.s").settings;
  CHECK(merged.defines == std::map<std::string, std::int64_t>{{"N", 8}, {"ROCM_METADATA_VERSION", 5}});
  CHECK(merged.include_folders == std::vector{path("rdna/own"), path("inc")});
  CHECK(!merged.rules.at("true16-suffix").value);
  CHECK(merged.rules.at("missing-wait").value == Severity::Error);
}

TEST_CASE_FIXTURE(Project, "two stars are any number of folders and round brackets are plain text") {
  const auto excludes = [&](const std::string& pattern, const std::string& name) {
    return parse_config(make_source(path("gfxasm.toml"), "exclude = '" + pattern + "'")).excludes(path(name));
  };
  for (const char* const name : {"a/b/k.s", "x/a/y/z/b/k.s", "a/a/b/b/k.s"}) CHECK(excludes("**/a/**/b/*.s", name));
  for (const char* const name : {"xa/b/k.s", "a/xb/k.s", "b/a/k.s"}) CHECK(!excludes("**/a/**/b/*.s", name));
  CHECK(excludes("a**/k.s", "ab/k.s"));
  CHECK(excludes("*(copy).s", "k(copy).s"));
}

TEST_CASE_FIXTURE(Project, "pasted flags are read as a shell and a compiler would") {
  write("gfxasm.toml", R"(flags = '''llvm-mc -mcpu=gfx900 --mcpu \
    gfx90a -mattr=-xnack -I'a b' -I "c d" -Ie\ f --defsym "N=0x10" -o k.o k.s''')");
  CHECK(choice("") == "gfx90a:xnack- wave64 from config");
  CHECK(settings("").settings.include_folders == std::vector{path("a b"), path("c d"), path("e f")});
  CHECK(settings("").settings.defines.at("N") == 16);
}

TEST_CASE_FIXTURE(Project, "a bad gfxasm.toml gets its line and cause") {
  for (const auto& [line, place, cause] : std::vector<std::tuple<std::string, std::string, std::string>>{
           {"target = gfx942", "2:10 ", "not valid TOML"},
           {"targte = 'gfx942'", "2:1 ", "did you mean 'target'"},
           {"target = ['gfx942', 'gfx943']", "2:21 ", "gfx943"},
           {"wave = 48", "2:8 ", "32 or 64"},
           {"wave = true", "2:8 ", "a string or an integer"},
           {"define = { N = 'four' }", "2:16 ", "integer"},
           {"rules = { missing-wait = 'loud' }", "2:26 ", "loud"},
           {"flags = '-mcpu=gfx9000'", "2:9 ", "gfx9000"},
           {"assembler = '/bin/true'", "2:1 ", "unknown setting"},
           {"[[override]]\nwave = 32", "2:1 ", "'files'"},
           {"target = 'gfx1250'\nwave = 64", "3:8 ", "wave32 only"}}) {
    write("gfxasm.toml", "# é\n" + line + "\n");
    const std::string found = error("");
    CAPTURE(found);
    CHECK(found.starts_with(place));
    CHECK(contains(found, cause));
  }
}

TEST_CASE_FIXTURE(Project, "a bad comment or directive gets its place and cause") {
  CHECK(error("\n// gfxasm: target=gfx942 wav=64\n") == "2:26 unknown setting 'wav'; did you mean 'wave'?");
  CHECK(error("// gfxasm: target = gfx942\n").starts_with("1:12 expected key=value"));
  CHECK(error(".amdgcn_target \"gfx942\"\n").starts_with("1:17 expected a target such as"));
}

}  // namespace
}  // namespace gfxasm::test::project_settings
