#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::lsp_commands {
namespace {

/// A project with one open kernel.
struct Session {
  Scratch scratch;
  LspClient client;
  std::string path;
  std::string uri;

  explicit Session(const std::string& text, const std::string& config = {}, const std::string& name = "src/k.s",
                   const Json& settings = nullptr)
      : path(scratch.write(name, text)), uri(file_uri(path)) {
    if (!config.empty()) scratch.write("gfxasm.toml", config);
    client.initialize({{"experimental", {{"gfxasmStatus", true}}}}, settings, scratch.folder());
    client.open(uri, text);
  }

  Json respond(const std::string& command, Json argument) {
    if (!argument.contains("textDocument")) argument["textDocument"] = {{"uri", uri}};
    return client.response(client.send_request(
        "workspace/executeCommand", {{"command", "gfxasm." + command}, {"arguments", Json::array({argument})}}));
  }

  Json ask(const std::string& command, const Json& argument = Json::object()) {
    const Json response = respond(command, argument);
    REQUIRE_MESSAGE(response.contains("result"), response.dump());
    return response["result"];
  }

  Json ask_at(const std::string& command, const std::string& place, const Json& more = Json::object()) {
    Json argument = client.at(uri, place);
    argument.update(more);
    return ask(command, argument);
  }

  std::string refusal(const std::string& command, const Json& argument = Json::object()) {
    return respond(command, argument).at("error").at("message");
  }

  std::string config() const { return read_file(scratch.path("gfxasm.toml")); }
};

Json field_named(const Json& inspection, const std::string& name) {
  for (const Json& field : inspection.at("fields")) {
    if (field["name"] == name) return field;
  }
  return nullptr;
}

bool mentions(const Json& text, std::string_view part) {
  return contains(text.get<std::string>(), part);
}

TEST_CASE("the status says what was chosen and where and is pushed when it changes") {
  Session session("s_nop 0\n// gfxasm: target=gfx1250\n");
  CHECK(session.client.next("gfxasm/status")["params"]["text"] == "gfx1250 wave32 b0");
  const Json status = session.ask("status");
  CHECK(status["reasons"].size() == 3);
  CHECK(status["reasons"][0]["source"] == "comment");
  CHECK(status["reasons"][0]["location"]["range"] == session.client.range_of(session.uri, "target=gfx1250"));
  CHECK(mentions(status["markdown"], "`k.s:2`"));
  CHECK(status["choices"][0]["target"] == "gfx600");
  session.client.replace(session.uri, "s_nop 0", "s_nop 1");
  CHECK(session.ask("status") == status);
  session.client.replace(session.uri, "gfx1250", "gfx90a,gfx942");
  CHECK(session.client.next("gfxasm/status")["params"]["text"] == "gfx90a+1 wave64");
  CHECK(session.ask("status", {{"textDocument", {{"uri", "file:///closed.s"}}}}).is_null());
}

TEST_CASE("a target is chosen for one document and given up again") {
  Session session("v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]\n", "target = \"gfx908\"\nwave = 64\n");
  const std::string other = file_uri(session.scratch.path("other.s"));
  session.client.open(other, "s_nop 0\n");
  CHECK(session.client.diagnostics(session.uri).empty());
  CHECK(session.ask("setTarget", {{"target", "gfx1100"}})["text"] == "gfx1100 wave64");
  CHECK(session.client.diagnostics(session.uri).size() == 1);
  CHECK(session.ask("status", {{"textDocument", {{"uri", other}}}})["target"] == "gfx908");
  CHECK(session.ask("setTarget", {{"wave", 32}})["text"] == "gfx1100 wave32");
  CHECK(session.ask("setTarget", {{"target", "gfx942"}})["text"] == "gfx942 wave64");
  CHECK(session.ask("setTarget", {{"target", "gfx1250"}, {"stepping", "a0"}})["text"] == "gfx1250 wave32 a0");
  CHECK(contains(session.refusal("setTarget", {{"wave", 64}}), "gfx1250"));
  CHECK(contains(session.refusal("setTarget", {{"target", "gfx943"}}), "gfx943"));
  CHECK(session.ask("status")["chosen"]["stepping"] == "a0");
  CHECK(session.ask("setTarget", {{"reset", true}})["reasons"][0]["source"] == "config");
}

TEST_CASE("saving a target keeps the rest of the settings and takes effect") {
  struct Case {
    std::string scope, before, after;
  };
  const std::string own = "[[override]]\nfiles = [\"src/k.s\"]\ntarget = \"gfx1100\"\nwave = 64\n";
  const std::vector<Case> cases{
      {"file", "", own},
      {"project", "", "target = \"gfx1100\"\nwave = 64\n"},
      {"file", "target = 'gfx942' # ours", "target = 'gfx942' # ours\n\n" + own},
      {"project", "\xEF\xBB\xBF# é\r\n\r\ntarget = [\r\n 'gfx90a',\r\n] # ours\r\n[rules]\r\n",
       "\xEF\xBB\xBF# é\r\n\r\ntarget = \"gfx1100\" # ours\r\nwave = 64\r\n[rules]\r\n"},
      {"project", "# Ours.\n\n# Quiet.\n[rules]\n", "# Ours.\n\ntarget = \"gfx1100\"\nwave = 64\n# Quiet.\n[rules]\n"},
      {"file", "[[override]]\nfiles = 'src/k.s' # one\nwave = 32\n[override.define]\nN = 1\n",
       "[[override]]\nfiles = 'src/k.s' # one\ntarget = \"gfx1100\"\nwave = 64\n[override.define]\nN = 1\n"},
      {"project", "[[override]]\nfiles = ['src']\nflags = '-mcpu=gfx900'\n",
       "target = \"gfx1100\"\nwave = 64\n[[override]]\nfiles = ['src']\nflags = '-mcpu=gfx900'\n\n"
       "[[override]]\nfiles = [\"src/k.s\"]\ntarget = \"gfx1100\"\n"},
  };
  for (const Case& each : cases) {
    CAPTURE(each.before);
    Session session("s_nop 0\n", each.before);
    session.ask("setTarget", {{"target", "gfx1100"}, {"wave", 64}});
    CHECK(session.ask("saveTarget", {{"scope", each.scope}})["uri"] == file_uri(session.scratch.path("gfxasm.toml")));
    CHECK(session.config() == each.after);
    const Json status = session.ask("status");
    CHECK(status["text"] == "gfx1100 wave64");
    CHECK(status["reasons"][0]["source"] == "config");
    session.ask("saveTarget", {{"scope", each.scope}});
    CHECK(session.config() == each.after);
  }
}

TEST_CASE("a saved override matches an oddly named file and no other") {
  Session session("s_nop 0\n", "target = 'gfx900'\n", "é \"+([a]*).s");
  const std::string other = session.scratch.write("é \"a.s", "s_nop 0\n");
  session.ask("setTarget", {{"target", "gfx942"}});
  session.ask("saveTarget");
  const auto target_of = [](const std::string& path) {
    return Json::parse(run({built_program("gfxasm"), "lint", "--format", "json", path}).output)["files"][0]["target"];
  };
  CHECK(target_of(session.path) == "gfx942");
  CHECK(target_of(other) == "gfx900");
}

TEST_CASE("a dropped target is saved under its own name") {
  Session session("s_nop 0\n", "target = 'gfx942:xnack-'\n");
  session.ask("setTarget", {{"target", "gfx940:xnack-"}});
  CHECK(mentions(session.ask("saveTarget", {{"scope", "project"}})["message"], "Saved gfx940:xnack- wave64"));
  CHECK(session.config() == "target = \"gfx940:xnack-\"\n");

  Session commented("// gfxasm: target=gfx940\n");
  commented.ask("setTarget", {{"target", "gfx942"}});
  CHECK(contains(commented.refusal("saveTarget"), "would still be gfx940"));
}

TEST_CASE("a target that would not take effect is not saved") {
  Session commented("\n// gfxasm: target=gfx900\n");
  commented.ask("setTarget", {{"target", "gfx942"}});
  CHECK(contains(commented.refusal("saveTarget"), "on line 2 of " + commented.path));
  CHECK(!std::filesystem::exists(commented.scratch.path("gfxasm.toml")));
  CHECK(commented.ask("status")["target"] == "gfx942");

  Session configured("s_nop 0\n", "", "k.s", {{"target", "gfx900"}});
  configured.ask("setTarget", {{"target", "gfx942"}});
  CHECK(contains(configured.refusal("saveTarget"), "would still be gfx900"));

  for (const std::string config : {"traget = 1\n", "override = [{files = 'src', target = 'gfx900'}]\n"}) {
    Session session("s_nop 0\n", config);
    session.ask("setTarget", {{"target", "gfx942"}});
    CHECK(session.respond("saveTarget", Json::object()).contains("error"));
    CHECK(session.config() == config);
  }
}

TEST_CASE("the inspector ties each field to what was written") {
  Session session(
      "  /* é */ v_add_f32 v1, -v2, s3 clamp // sum\n.macro twice r\n.rept 2\nv_mov_b32 v[\\r], 0\n.endr\n"
      ".endm\ntwice 7\n/*\ns_nop 0\n*/\n",
      "target = 'gfx900'\n");
  const auto ranges = [&](std::string_view part) { return Json::array({session.client.range_of(session.uri, part)}); };
  const Json add = session.ask_at("inspect", "su<|>m");
  CHECK(add["bytes"] == "01 80 01 d1 02 07 00 20");
  CHECK(add["range"] == ranges("v_add_f32 v1, -v2, s3 clamp")[0]);
  CHECK(field_named(add, "src1") == Json{{"name", "src1"},
                                         {"kind", "operand"},
                                         {"bits", {{49, 41}}},
                                         {"value", 3},
                                         {"valueText", "3"},
                                         {"binary", "000000011"},
                                         {"meaning", "s3"},
                                         {"ranges", ranges("s3")}});
  CHECK(field_named(add, "neg")["ranges"] == ranges("-v2"));
  CHECK(field_named(add, "clamp")["ranges"] == ranges("clamp"));
  CHECK(field_named(add, "opcode")["ranges"] == ranges("v_add_f32"));
  CHECK(field_named(add, "src2")["ranges"].empty());
  CHECK(mentions(add["notes"][0], "promoted to VOP3"));

  const Json call = session.ask_at("inspect", "twice 7", {{"expansion", 5}});
  CHECK(call["expansion"] == 1);
  CHECK(call["expansionCount"] == 2);
  CHECK(field_named(call, "vdst")["ranges"] == ranges("7"));
  CHECK(field_named(session.ask_at("inspect", "v_mov"), "vdst")["ranges"] == ranges("v[\\r]"));
  CHECK(session.ask_at("inspect", ".endm").is_null());
  CHECK(session.ask_at("inspect", "s_nop").is_null());
}

TEST_CASE("the drawing of each instruction of the examples fits and marks each field's own bits") {
  for (const std::string example : {"gfx1100/reduce_sum.s", "gfx1250/scaled_tile.s"}) {
    Session session("");
    const std::string path = source_path("examples/" + example);
    const std::string text = read_file(path);
    session.client.open(file_uri(path), text);
    size_t drawn = 0;
    for (int line = 0; line < std::ranges::count(text, '\n'); ++line) {
      const size_t width = line % 2 == 0 ? 60 : 80;
      const Json answer = session.ask("inspect", {{"textDocument", {{"uri", file_uri(path)}}},
                                                  {"position", {{"line", line}, {"character", 0}}},
                                                  {"width", width}});
      if (answer.is_null()) continue;
      ++drawn;
      std::map<size_t, std::string> digits;
      const Json& lines = answer["drawing"]["lines"];
      for (const Json& mark : answer["drawing"]["highlights"]) {
        const size_t row = mark["line"];
        const size_t start = mark["start"];
        if (!mentions(lines[row - 1], "┌")) continue;
        CHECK(lines[row - 1].get<std::string>().size() / std::string("─").size() < width);
        digits[mark["field"]] +=
            joined(split(lines[row].get<std::string>().substr(start, mark["end"].get<size_t>() - start), " "), "");
      }
      for (size_t index = 0; index < answer["fields"].size(); ++index) {
        const std::string binary = answer["fields"][index]["binary"];
        CHECK_MESSAGE(std::ranges::is_permutation(digits[index], binary), answer["text"].dump());
      }
    }
    CHECK(drawn > 20);
  }
}

TEST_CASE("a line is probed with the file's symbols whether it is accepted or refused or passed over") {
  Session session(
      ".set r, 2\nv_mov_b32 v[r], 0\n.set r, 4\nv_add_nc_u32 v[r], v0, v1\n.if 0\nv_mov_b32 v[r], 1\n"
      ".endif\n.set r, 6\n",
      "target = 'gfx900'\n");
  const Json accepted = session.ask_at("probe", "v_mov_b32");
  CHECK(accepted["rejected"].empty());
  CHECK(accepted["accepted"][0]["bytes"] == "80 02 04 7e");
  const Json refused = session.ask_at("probe", "v_add_nc");
  CHECK(refused["accepted"][0]["target"] == "gfx1010");
  CHECK(refused["accepted"][0]["bytes"] == "00 03 08 4a");
  CHECK(mentions(refused["markdown"], "**Refused by**"));
  CHECK(session.ask_at("probe", "v[r], 1")["accepted"][0]["bytes"] == "81 02 08 7e");
  CHECK(session.ask_at("probe", ".endif").is_null());
}

TEST_CASE("a rule or a name is explained by name and at the cursor") {
  Session session("global_load_dwordx2 v[1:2], v[4:5], off nt\ns_nop 0 // idle\n\n", "target = 'gfx942'\n");
  CHECK(session.ask_at("explain", "off n<|>t")["name"] == "misaligned-register, nt");
  CHECK(session.ask_at("explain", "id<|>le")["name"] == "s_nop");
  CHECK(session.ask_at("explain", "idle\n<|>").is_null());
  CHECK(mentions(session.ask("explain", {{"name", "undefined-symbol"}})["markdown"], "relocation"));
  CHECK(mentions(session.ask("explain", {{"name", "V_ADD_F32"}, {"textDocument", nullptr}})["markdown"], "v_add_f32"));
  CHECK(contains(session.refusal("explain", {{"name", "v_add_f23"}}), "did you mean 'v_add_f32'"));
}

}  // namespace
}  // namespace gfxasm::test::lsp_commands
