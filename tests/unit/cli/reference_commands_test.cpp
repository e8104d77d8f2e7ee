// `encode`, `decode`, `explain` and `isa`, through the binary.
#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "base/strings.h"
#include "ide/reference_page.h"
#include "isa/instructions.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test::cli_reference_commands {
namespace {

using nlohmann::json;

Outcome gfxasm(std::vector<std::string> words) {
  words.insert(words.begin(), built_program("gfxasm"));
  return run(words);
}

json json_from(std::vector<std::string> words) {
  words.insert(words.end(), {"--format", "json"});
  const Outcome outcome = gfxasm(std::move(words));
  REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
  return json::parse(outcome.output);
}

std::vector<std::string> column(const json& entries, const char* key) {
  std::vector<std::string> values;
  for (const json& entry : entries) values.push_back(entry.at(key));
  return values;
}

/// Each bit is in one field, each value is what its bits hold, and each that is not zero has a meaning.
bool are_fields_sound(const json& instruction) {
  std::vector<int> bits;
  for (const std::string_view byte : split(instruction.at("bytes").get_ref<const std::string&>(), " ")) {
    for (int bit = 0; bit < 8; ++bit) bits.push_back((std::stoi(std::string(byte), nullptr, 16) >> bit) & 1);
  }
  std::vector<int> uses(bits.size());
  for (const json& field : instruction.at("fields")) {
    std::uint64_t value = 0;
    for (const json& run : field.at("bits")) {
      for (int bit = run.at(0); bit >= run.at(1); --bit) {
        value = value * 2 + bits.at(bit);
        ++uses.at(bit);
      }
    }
    if (field.at("value") != value || (value != 0 && field.at("meaning").get<std::string>().empty())) return false;
  }
  return std::ranges::count(uses, 1) == std::ssize(uses);
}

/// LLVM cannot disassemble gfx6 and gfx7, so there a sample goes through `encode`.
json fields_of_examples(const std::string& chip, const std::vector<std::string>& examples,
                        const std::vector<OracleLine>& assembled) {
  if (target_named(chip).generation() <= isa::Generation::Gfx7) {
    std::mt19937 random(examples.size());
    json sample = json::array();
    while (sample.size() < 25)
      sample.push_back(json_from({"encode", "--target", chip, examples[random() % examples.size()]}));
    return sample;
  }
  std::vector<std::string> words{"decode", "--target", chip};
  for (const OracleLine& line : assembled) words.push_back(hex_words(line.bytes));
  json decoded = json_from(words).at("instructions");
  CHECK(decoded.size() == examples.size());
  return decoded;
}

}  // namespace

TEST_CASE("isa lists and describes every mnemonic and the fields of its example cover each bit once") {
  for (const std::string chip : {"gfx700", "gfx803", "gfx950", "gfx1030", "gfx1100", "gfx1250"}) {
    INFO(chip);
    const json listing = json_from({"isa", "--target", chip});
    CHECK(listing.at("target") == chip);
    const json& entries = listing.at("instructions");
    CHECK(std::ranges::equal(column(entries, "mnemonic"), isa::mnemonics(target_named(chip))));
    CHECK(std::ranges::count(column(entries, "summary"), "") == 0);
    const std::vector<std::string> examples = column(entries, "example");
    const std::vector<OracleLine> assembled = llvm_mc_encode(target_named(chip), examples);
    for (size_t index = 0; index < examples.size(); ++index)
      CHECK_MESSAGE(!assembled[index].bytes.empty(), examples[index]);
    for (const json& instruction : fields_of_examples(chip, examples, assembled))
      CHECK_MESSAGE(are_fields_sound(instruction), instruction.dump());
  }
}

TEST_CASE("encode and decode show the same fields") {
  const json encoded = json_from({"encode", "--target", "gfx900", "v_alignbit_b32 v5, v1, v2, v3 op_sel:[1,1]"});
  const json& op_sel = encoded.at("fields").at(2);
  CHECK(op_sel.at("name") == "op_sel");
  CHECK(op_sel.at("bits") == json::parse("[[14, 11]]"));
  CHECK(op_sel.at("value") == 3);
  CHECK(json_from({"decode", "--target", "gfx900", "D1CE1805 040E0501"}).at("instructions").at(0) == encoded);
  CHECK(contains(gfxasm({"decode", "--target", "gfx900", "D1CE1805 040E0501"}).output, "49:41  src1      258    v2"));
  CHECK(contains(gfxasm({"encode", "--target", "gfx900", "s_branch done"}).output, "not known here"));
  CHECK(contains(gfxasm({"encode", "--target", "gfx900", "s_branch 1b"}).output, "not known here"));
}

TEST_CASE("isa filters by name and description and modifier") {
  const auto listed = [](std::vector<std::string> filters) {
    filters.insert(filters.begin(), {"isa", "--target", "gfx942"});
    return joined(column(json_from(filters).at("instructions"), "mnemonic"), " ");
  };
  CHECK(listed({"S_LSH?_B64"}) == "s_lshl_b64 s_lshr_b64");
  CHECK(listed({"--about", "scalar left", "_b"}) == "s_lshl_b32 s_lshl_b64");
  CHECK(listed({"--modifier", "offset1", "ds_read2_"}) == "ds_read2_b32 ds_read2_b64");
  CHECK(listed({"nothing_like_it"}).empty());
  CHECK(contains(gfxasm({"isa", "--target", "gfx942", "--modifier", "ofset"}).errors, "did you mean 'offset'"));
  CHECK(gfxasm({"isa"}).status == 2);
}

TEST_CASE("isa compares two targets") {
  const json found = json_from({"isa", "--target", "gfx942", "--target", "gfx1100", "v_mfma_f32_4x4x1_*",
                                "global_load_dwordx2", "v_wmma_f32_16x16x16_f16", "s_endpgm"});
  CHECK(column(found.at("onlyFirst"), "mnemonic") == std::vector<std::string>{"v_mfma_f32_4x4x1_16b_f32"});
  CHECK(column(found.at("onlySecond"), "mnemonic").at(0) == "v_wmma_f32_16x16x16_f16");
  CHECK(joined(column(found.at("renamed").at(0), "mnemonic"), " ") == "global_load_dwordx2 global_load_b64");
  CHECK(found.at("shared").at(0) == "s_endpgm");
  const std::string text = gfxasm({"isa", "--target", "gfx803", "--target", "gfx900", "v_add_u32"}).output;
  CHECK(contains(text, "v_add_co_u32"));
  CHECK(contains(text, "One name with two meanings (1)"));
}

TEST_CASE("explain prints the page that hover shows") {
  const Page page = reference_page({.name = "v_lshlrev_b32", .target = target_named("gfx942")}).value();
  CHECK(gfxasm({"explain", "v_lshlrev_b32", "--target", "gfx942"}).output == to_plain_text(page) + "\n");
  const json entry = json_from({"explain", "V_LSHLREV_B32", "--target", "gfx942"}).at("pages").at(0);
  CHECK(entry.at("markdown") == to_markdown(page));
  CHECK(entry.at("formula") == "dst = src1 << (src0 & 31)");
}

TEST_CASE("explain knows each kind of name without a target") {
  const auto kinds_of = [](const char* name) {
    return joined(column(json_from({"explain", name}).at("pages"), "kind"), " ");
  };
  CHECK(kinds_of("op_sel:[1,0]") == "modifier");
  CHECK(kinds_of("VCC") == "register");
  CHECK(kinds_of(".size") == "directive metadata-key");
  CHECK(kinds_of("amdhsa_next_free_vgpr") == "directive");
  CHECK(kinds_of("vmcnt(0)") == "function");
  CHECK(kinds_of("MATRIX_FMT_FP4") == "symbol");
  CHECK(kinds_of("unclosed-block") == "rule");
}

TEST_CASE("explain offers the nearest name") {
  const Outcome outcome = gfxasm({"explain", "v_ad_f32"});
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.errors, "did you mean 'v_add_f32'?"));
  CHECK(contains(gfxasm({"explain", "unclosed-blok"}).errors, "did you mean 'unclosed-block'?"));
}

}  // namespace gfxasm::test::cli_reference_commands
