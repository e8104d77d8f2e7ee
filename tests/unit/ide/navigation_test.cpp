#include "support/navigation.h"

#include <doctest/doctest.h>

#include "base/strings.h"
#include "ide/hover_symbol.h"
#include "ide/inlay_hints.h"
#include "ide/navigation/definition.h"
#include "ide/navigation/references.h"

namespace gfxasm::test::ide_navigation {
namespace {

using namespace navigation;

const Setup with_allocator{.files = {{"alloc.inc",
                                      ".set next, 4\n"
                                      ".macro take name, count\n"
                                      ".set \\name, next\n"
                                      ".set next, next + \\count\n"
                                      ".endm\n"
                                      "// Hands out VGPRs.\n"
                                      ".macro vgpr name, count=1\n"
                                      "take \\name, \\count\n"
                                      ".endm\n"}}};

void check_definitions(const AtCursor& at, const Lines& expected) {
  INFO(at.snapshot->analysis().file->text());
  Scope scope(*at.snapshot, at.files);
  Lines found;
  for (const FileRange& place : definitions_at(scope, at.cursor)) found.push_back(shown(place));
  CHECK(listing(found) == listing(expected));
}

/// Each line starts with D, W, R or T for its usage.
void check_references(const AtCursor& at, const Lines& expected, Reach reach = Reach::AllFiles) {
  INFO(at.snapshot->analysis().file->text());
  Scope scope(*at.snapshot, at.files);
  Lines found;
  for (const auto& [place, usage] : references_at(scope, at.cursor, reach))
    found.push_back(std::string{"DWRT"[static_cast<int>(usage)], ' '} + shown(place));
  CHECK(listing(found) == listing(expected));
}

void check_hover(const AtCursor& at, const Lines& parts) {
  const std::optional<Hover> hover = hover_symbol(*at.snapshot, at.cursor);
  const std::string text = hover ? to_plain_text(hover->page) + "\n" : "";
  INFO(at.snapshot->analysis().file->text(), "gives\n", text);
  CHECK(hover.has_value() == !parts.empty());
  for (const std::string& part : parts) CHECK_MESSAGE(contains(text, part), part);
}

/// The text with each hint in braces.
std::string with_hints(const AtCursor& at, const InlayHintOptions& options = {}, std::optional<TextRange> range = {}) {
  std::string text = at.cursor.file->text();
  const std::vector<InlayHint> hints =
      inlay_hints(*at.snapshot, at.cursor.file, range.value_or(TextRange::between(0, text.size())), options);
  for (auto hint = hints.rbegin(); hint != hints.rend(); ++hint) text.insert(hint->offset, "{" + hint->label + "}");
  return text;
}

TEST_CASE("definition of a symbol is the assignment in force") {
  check_definitions(AtCursor(".set n, 1\nn = 2\ns_nop <|>n\n.set n, 3\n"), {"2: {n} = 2"});
  check_definitions(AtCursor(".set n, 1\n.set n, n<|> + 1\n"), {"1: .set {n}, 1"});
  check_definitions(AtCursor(".set n, 1\n.if 0\n.set n, 2\n.endif\ns_nop <|>n\n"), {"1: .set {n}, 1"});
  check_definitions(AtCursor(".set n, 1\n.if 0\ns_nop <|>n\n.endif\n.set n, 2\n"), {"1: .set {n}, 1"});
  check_definitions(AtCursor(".set i, 0\n.rept 2\ns_nop <|>i\n.set i, i+1\n.endr\n"),
                    {"1: .set {i}, 0", "4: .set {i}, i+1"});
  check_definitions(AtCursor("s_branch <|>done\ndone: s_endpgm\n"), {"2: {done}: s_endpgm"});
  check_definitions(AtCursor(".set n, 1\r\n// é\r\n\ts_nop <|>n"), {"1: .set {n}, 1"});
  check_definitions(AtCursor(".set n, 1\ns_nop 0 // <|>n\n"), {});
}

TEST_CASE("definition of an allocated symbol is the call and then the assignment") {
  const Lines both{"2: vgpr {sum}, 4", "alloc.inc:3: .set {\\name}, next"};
  check_definitions(AtCursor(".include \"alloc.inc\"\nvgpr sum, 4\nv_mov_b32 v[<|>sum+1], 0\n", with_allocator), both);
  check_definitions(AtCursor(".include \"alloc.inc\"\nvgpr sum, 4\n.macro m x\nv_mov_b32 v[\\x], 0\n.endm\n"
                             "m 1 + <|>sum\n",
                             with_allocator),
                    both);
  check_definitions(AtCursor(".macro m x\n.set v_\\x, 1\n.endm\nm a\ns_nop <|>v_a\n"),
                    {"4: m {a}", "2: .set {v_\\x}, 1"});
  check_definitions(AtCursor(".set r_a, 1\n.macro m x\ns_nop <|>r_\\x\n.endm\nm a\n"), {"1: .set {r_a}, 1"});
  check_definitions(AtCursor(".altmacro\n.macro m x\n.set x, 1\n.endm\nm a1_\ns_nop <|>a1_\n"),
                    {"5: m {a1_}", "3: .set {x}, 1"});
}

TEST_CASE("definition works where the assembler never went") {
  check_definitions(AtCursor(".set n, 1\n.macro m\ns_nop <|>n\n.endm\n"), {"1: .set {n}, 1"});
  check_definitions(AtCursor(".set n, 1\n.set n, 2\nno_such <|>n\n.set n, 3\n"), {"2: .set {n}, 2"});
  check_definitions(AtCursor(".include \"alloc.inc\"\n<|>vgpr x\n", with_allocator, ""),
                    {"alloc.inc:7: .macro {vgpr} name, count=1"});
  check_definitions(AtCursor(".include \"alloc.inc\"\n.if 0\nvgpr x\ns_nop <|>x\n.endif\n", with_allocator),
                    {"3: vgpr {x}", "alloc.inc:3: .set {\\name}, next"});
  check_definitions(AtCursor(".include \"alloc.inc\"\n.if 0\nvgpr y, x\ns_nop <|>x\n.endif\n", with_allocator), {});
  check_definitions(AtCursor(".if 0\n.include \"al<|>loc.inc\"\n.endif\n", with_allocator),
                    {"alloc.inc:1: {}.set next, 4"});
}

TEST_CASE("definition of macros and parameters and includes") {
  check_definitions(AtCursor(".macro m\n.endm\n.purgem m\n.macro m a\n.endm\n<|>m 1\n"), {"4: .macro {m} a"});
  check_definitions(AtCursor(".if 0\n.macro s_nop n\n.endm\n.endif\n<|>s_nop 0\n"), {});
  check_definitions(AtCursor(".macro .m a b\ns_nop <|>\\b\n.endm\n"), {"1: .macro .m a {b}"});
  check_definitions(AtCursor(".macro m a, b\n.endm\nm <|>b=1\n"), {"1: .macro m a, {b}"});
  check_definitions(AtCursor(".irp r, 1, 2\ns_nop \\<|>r\n.endr\n"), {"1: .irp {r}, 1, 2"});
  check_definitions(AtCursor(".set x, 1\n.macro m x\ns_nop <|>x\n.endm\nm 2\n"), {"1: .set {x}, 1"});
  check_definitions(AtCursor(".altmacro\n.set x, 1\n.macro m x\ns_nop <|>x\n.endm\nm 2\n"), {"3: .macro m {x}"});
  check_definitions(AtCursor(".include \"<|>alloc.inc\"\n", with_allocator), {"alloc.inc:1: {}.set next, 4"});
}

TEST_CASE("definition of numeric labels and numeric branches") {
  check_definitions(AtCursor("1: s_nop 0\n1: s_branch <|>1b\n1: s_nop 2\n"), {"2: {1}: s_branch 1b"});
  check_definitions(AtCursor("s_branch <|>1f\n.if 0\n1: s_nop 0\n.endif\n1: s_nop 1\n"), {"5: {1}: s_nop 1"});
  check_definitions(AtCursor(".macro m\ns_branch <|>1f\n1:\n.endm\n"), {"3: {1}:"});
  check_definitions(AtCursor("s_branch <|>2\ns_mov_b32 s0, 0x12345\ns_endpgm\n"), {"3: {s_endpgm}"});
  check_definitions(AtCursor("s_nop 0\ns_cbranch_scc0 <|>65534\n"), {"1: {s_nop 0}"});
  check_definitions(AtCursor("s_nop 0\ns_cbranch_execz -<|>2\n", {}, "gfx1201"), {"1: {s_nop 0}"});
  check_definitions(AtCursor("s_branch <|>1\ns_mov_b32 s0, 0x12345\n"), {});
}

TEST_CASE("definition leads between a kernel and its descriptor and its metadata") {
  const std::string kernel =
      ".globl k\nk:\ns_endpgm\n.rodata\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 4\n"
      ".amdhsa_accum_offset 4\n.end_amdhsa_kernel\n.amdgpu_metadata\n---\namdhsa.kernels:\n  - .name: k\n"
      "    .symbol: 'k.kd'\n    .args:\n      - .name: x\n...\n.end_amdgpu_metadata\n";
  const auto at = [&](std::string_view before, std::string_view target) {
    return AtCursor(std::string(kernel).insert(kernel.find(before) + before.size(), "<|>"), {}, target);
  };
  for (const std::string_view target : {"gfx90a", ""}) {
    check_definitions(at(".globl ", target), {"2: {k}:"});
    check_definitions(at(".globl k\n", target), {"5: .amdhsa_kernel {k}", "13: - .name: {k}"});
    check_definitions(at(".amdhsa_kernel ", target), {"2: {k}:", "13: - .name: {k}"});
    check_definitions(at(".name: ", target), {"2: {k}:", "5: .amdhsa_kernel {k}"});
    check_definitions(at("'k.k", target), {"5: .amdhsa_kernel {k}", "2: {k}:"});
  }
}

TEST_CASE("references to names cover arguments and what was never assembled") {
  check_references(
      AtCursor(".include \"alloc.inc\"\nvgpr <|>sum\nv_mov_b32 v[sum], 0 // sum\n.if 0\ns_nop sum\n.endif\n"
               ".macro m sum\ns_nop sum+\\sum+sum2\n.endm\n.print \"sum\"\n",
               with_allocator),
      {"D 2: vgpr {sum}", "R 3: v_mov_b32 v[{sum}], 0 // sum", "R 5: s_nop {sum}", "R 8: s_nop {sum}+\\sum+sum2"});
  const AtCursor macro(".include \"alloc.inc\"\n<|>vgpr a\n.set vgpr, 1\n.if 0\nvgpr b\n.endif\n", with_allocator);
  check_references(macro, {"D alloc.inc:7: .macro {vgpr} name, count=1", "R 2: {vgpr} a", "R 5: {vgpr} b"});
  check_references(macro, {"R 2: {vgpr} a", "R 5: {vgpr} b"}, Reach::CursorFile);
  check_references(AtCursor(".macro m <|>n\ns_nop \\n + n\n.endm\nm n=1\n"),
                   {"D 1: .macro m {n}", "R 2: s_nop \\{n} + n", "R 4: m {n}=1"});
  check_references(AtCursor("s_branch 1f\n<|>1: s_branch 1b\ns_branch 1f\n1:\n"),
                   {"R 1: s_branch {1f}", "D 2: {1}: s_branch 1b", "R 2: 1: s_branch {1b}"});
  check_references(AtCursor("s_branch <|>1\ns_branch end\nend: s_endpgm\n"),
                   {"R 1: s_branch {1}", "R 2: s_branch {end}", "D 3: end: {s_endpgm}"});
  check_references(AtCursor(".include \"<|>alloc.inc\"\n.if 0\n.include \"alloc.inc\"\n.endif\n", with_allocator),
                   {"T 1: .include \"{alloc.inc}\"", "T 3: .include \"{alloc.inc}\""});
}

TEST_CASE("references to a register go by its physical number") {
  check_references(
      AtCursor(".set x, 4\nv_mov_b32 <|>v5, s5\nv_add_f32 v0, -|v[x+1]|, v[x]\n"
               "global_load_dwordx2 v[x:x+1], v[4:5], off\nv_fmac_f32 v5, v0, v1\n.if 0\n"
               "v_mov_b32 v[x+1], 0\n.endif\n"),
      {"W 2: v_mov_b32 {v5}, s5", "R 3: v_add_f32 v0, -|{v[x+1]}|, v[x]",
       "W 4: global_load_dwordx2 {v[x:x+1]}, v[4:5], off", "R 4: global_load_dwordx2 v[x:x+1], {v[4:5]}, off",
       "W 5: v_fmac_f32 {v5}, v0, v1", "T 7: v_mov_b32 {v[x+1]}, 0"});
  check_references(AtCursor(".set x, 1\nv_mov_b32 <|>v[x], 0\n.set x, 2\nv_mov_b32 v[x], v1\n"),
                   {"W 2: v_mov_b32 {v[x]}, 0", "R 4: v_mov_b32 v[x], {v1}"});
  check_references(AtCursor(".set x, 1\n.macro m d, s\nv_mov_b32 v[\\d], \\s\n.endm\nm x, v0\nm 0, <|>v1\n"),
                   {"W 3: v_mov_b32 {v[\\d]}, \\s", "W 5: m {x}, v0", "R 6: m 0, {v1}"});
  check_references(AtCursor("v_cmp_eq_u32 <|>vcc, 0, v0\ns_mov_b32 s0, vcc_hi\ns_cbranch_vccz 0\n"),
                   {"W 1: v_cmp_eq_u32 {vcc}, 0, v0", "R 2: s_mov_b32 s0, {vcc_hi}", "R 3: {s_cbranch_vccz} 0"});
  check_references(AtCursor("image_load v0, [v4, <|>v9], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D\n", {}, "gfx1030"),
                   {"R 1: image_load v0, [v4, {v9}], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D"});
  check_references(AtCursor("v_mov_b32 <|>v1, v[0:1]\n", {}, ""),
                   {"T 1: v_mov_b32 {v1}, v[0:1]", "T 1: v_mov_b32 v1, {v[0:1]}"});
}

TEST_CASE("hover on a symbol shows its value and register and comment") {
  check_hover(AtCursor(".set n, 1\n.set n, n + 1\ns_nop <|>n\n"), {"n = 2\n", "line 2"});
  check_hover(AtCursor(".include \"alloc.inc\"\nvgpr sum, 4 // the totals\nv_mov_b32 v[<|>sum+2], 0\n", with_allocator),
              {"sum = 4\n", "sum+2 = 6\n", "v[sum+2] = v6\n", "It names v4", "the totals", "vgpr sum, 4"});
  check_hover(AtCursor(".include \"alloc.inc\"\nvgpr <|>sum\nv_mov_b32 v[0+sum], 0\n", with_allocator),
              {"sum = 4\n", "It names v4"});
  check_hover(AtCursor("// Bytes.\n.set n, 256\n.if 0\ns_nop <|>n\n.endif\n"),
              {"n = 256 (0x100)", "Bytes.", "in force"});
  check_hover(AtCursor(".set n, 2\n.macro m\ns_nop <|>n\n.endm\n"), {"n = 2\n", "never came"});
  check_hover(AtCursor("s_nop <|>N\n", {.settings = {{"define", "N=3"}}}), {"N = 3", "settings"});
  check_hover(AtCursor("s_nop 0\nend: s_branch <|>end\n"), {".text+0x4"});
  check_hover(AtCursor(".set n, 1 ; one\ns_nop <|>n\n", {}, ""), {".set n, 1", "one"});
  check_hover(AtCursor("s_mov_b32 <|>s0, 1\n"), {});
  check_hover(AtCursor("s_mov_b32 s0, -<|>1\n"), {});
}

TEST_CASE("hover shows each value in a macro or a repetition") {
  check_hover(AtCursor(".set i, 0\n.rept 3\ns_nop <|>i\n.set i, i+1\n.endr\n"), {"i = 0, 1, 2\n"});
  check_hover(AtCursor(".set i, 0\n.rept 20\n.set <|>i, i+1\n.endr\n"), {"i = 1, 2,", "16 and 4 more"});
  check_hover(AtCursor(".set n, 3\n.macro m x\ns_nop \\<|>x*2\n.endm\nm 1\nm n\n"),
              {"\\x = 1, n (3)\n", "\\x*2 = 2, 6\n", ".macro m x"});
  check_hover(AtCursor(".macro m x\n.irp y, 1, 2\nv_mov_b32 <|>v[\\x+\\y], 0\n.endr\n.endm\nm 0\nm 4\n"),
              {"= v1, v2, v5, v6\n"});
  check_hover(AtCursor(".set r_a, 1\n.set r_b, 2\n.irp x, a, b\ns_nop <|>r_\\x\n.endr\n"), {"r_a = 1\n", "r_b = 2\n"});
}

TEST_CASE("hover on an expression or a macro") {
  check_hover(AtCursor("s_mov_b32 s0, 1+2<|><<3\n"), {"2<<3 = 16", "1+2<<3 = 17"});
  check_hover(AtCursor(".set n, 2\n.macro m x\n.endm\nm n<|>*4\n"), {"n*4 = 8"});
  check_hover(AtCursor(".set n, 2\ns_waitcnt vmcnt(n <|>+ 1)\n"), {"n + 1 = 3"});
  check_hover(AtCursor(".include \"alloc.inc\"\n<|>vgpr a\n", with_allocator),
              {".macro vgpr name, count=1", "Hands out VGPRs.", "line 7 of alloc.inc"});
}

TEST_CASE("inlay hints show registers and constants and parameters and targets") {
  const AtCursor at(
      ".include \"alloc.inc\"\nvgpr sum, 2\n.set N, 4\nM = N * 2\n"
      "global_load_dwordx2 v[sum:sum+1], v[0:1], off offset:N*M\ns_waitcnt vmcnt(N-4)\ns_branch 1\ns_branch -2\n"
      "end: s_endpgm\n",
      with_allocator);
  CHECK(with_hints(at) ==
        ".include \"alloc.inc\"\nvgpr {name:}sum{v4}, {count:}2\n.set N, 4\nM = N * 2{= 8}\n"
        "global_load_dwordx2 v[sum:sum+1]{v[4:5]}, v[0:1], off offset:N*M{= 32}\ns_waitcnt vmcnt(N-4{= 0})\n"
        "s_branch 1{→ end}\ns_branch -2{→ line 7}\nend: s_endpgm\n");
  const InlayHintOptions none{false, false, false, false, false};
  CHECK(with_hints(at, none) == at.cursor.file->text());
  for (const auto& [field, label] : {std::pair{&InlayHintOptions::registers, "{v4}"},
                                     {&InlayHintOptions::constants, "{= 8}"},
                                     {&InlayHintOptions::parameter_names, "{name:}"},
                                     {&InlayHintOptions::branch_targets, "{→ end}"},
                                     {&InlayHintOptions::addresses, "s_endpgm{0x0014: 00 00 81 bf}"}}) {
    InlayHintOptions only = none;
    only.*field = true;
    CHECK_MESSAGE(contains(with_hints(at, only), label), label);
  }
}

TEST_CASE("inlay hints in expansions list the first values") {
  CHECK(with_hints(AtCursor(".set i, 0\n.rept 4\nv_mov_b32 v[i+1], 0\n.set i, i+1\n.endr\n")) ==
        ".set i{v0}, 0\n.rept 4\nv_mov_b32 v[i+1]{v1, v2, v3, …}, 0\n.set i{v1, v2, v3}, i+1{= 1, 2, 3, …}\n.endr\n");
  CHECK(with_hints(AtCursor(".set x, 3\n.macro m d, n\nv_mov_b32 \\d, \\n\n.endm\nm v[x], n=x*2\n")) ==
        ".set x{v3}, 3\n.macro m d, n\nv_mov_b32 \\d, \\n\n.endm\nm {d:}v[x]{v3}, n=x*2{= 6}\n");
}

TEST_CASE("the inlay hints of each line make up those of the file") {
  const AtCursor at(
      ".include \"alloc.inc\"\nvgpr x, 4\n.macro m d, n\n.rept 2\nv_mov_b32 v[\\d+1], \\n\n.endr\n.endm\n"
      ".irp r, x, x+1\nm \\r, next\n.endr\nm x, next*2\ns_branch -1\n",
      with_allocator);
  const SourcePtr& file = at.cursor.file;
  const auto hints_in = [&](TextRange range, Lines& labels) {
    for (const InlayHint& hint : inlay_hints(*at.snapshot, file, range, {.addresses = true}))
      labels.push_back(std::to_string(hint.offset) + hint.label);
  };
  Lines whole;
  Lines by_line;
  hints_in(TextRange::between(0, file->text().size()), whole);
  for (std::uint32_t line = 0; line < file->line_count(); ++line) hints_in(file->line_range(line), by_line);
  CHECK(whole.size() > 10);
  CHECK(listing(by_line) == listing(whole));
}

}  // namespace
}  // namespace gfxasm::test::ide_navigation
