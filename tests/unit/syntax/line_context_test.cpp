#include "syntax/line_context.h"

#include <doctest/doctest.h>

namespace gfxasm::syntax::syntax_line_context {
namespace {

/// The cursor is at `‸`.
LineContext context_at(std::string line) {
  const std::string mark = "‸";
  const size_t cursor = line.find(mark);
  return line_context(line.erase(cursor, mark.size()), cursor);
}

std::string parts_of(const LineStatement& statement) {
  std::string text = statement.mnemonic.text;
  for (const LinePart& part : statement.parts) text += "{" + part.text + "}";
  return text;
}

TEST_CASE("the line context names the innermost place") {
  const std::vector<std::pair<Place, std::vector<std::string>>> cases = {
      {Place::Mnemonic,
       {"‸", "  v_ad‸", ".‸", ".amdhsa_‸", ".if‸", "a: 1: ‸", "v_a‸dd v0", "v_dual_mov_b32 v0, v1 :: ‸", "‸ ; c"}},
      {Place::Comment, {"; ‸", "s_nop 0 // a‸", "s_nop /* ‸ */ 0", "s_nop /* ‸", "# ‸", "s_nop v[ ; ‸"}},
      {Place::String, {".error \"a; ‸", ".error \"‸\""}},
      {Place::IncludePath, {".include \"‸", ".INCLUDE \"a/b‸\""}},
      {Place::NewName, {".set ‸", "na‸me:", ".macro m a, ‸", "x‸ = 1"}},
      {Place::Operand,
       {"s_nop ‸", "s_nop /* c */‸", "v_mov_b32 v[0]‸", "s_waitcnt vmcnt(0) & ‸", "x = ‸", ".set x, 1+‸",
        "v_add_f32 v0, -|‸", "ds_read_b32 v0, v1 off‸set:4", "s_getreg_b32 s0, hw‸reg(1)"}},
      {Place::ModifierValue, {"m v0 th:‸", "m v0 th:TH_‸", "m v0 op_sel:[1,‸", "m v0 th:‸ scope:SCOPE_SE"}},
      {Place::CallArgument, {"s_getreg_b32 s0, hwreg(‸", "s_waitcnt vmcnt(‸)", "m v0 offset:swizzle(SWAP, ‸"}},
      {Place::RegisterIndex, {"m v[‸", "m s[a:a+‸], 1", "m -v[(a‸"}},
      {Place::Substitution, {"m \\na‸", "m v[\\‸", "v_\\‸", ".error \"\\na‸"}},
  };
  for (const auto& [place, lines] : cases)
    for (const std::string& line : lines) CHECK_MESSAGE(context_at(line).place == place, line);
}

TEST_CASE("the line context lists the parts on both sides of the cursor") {
  const LineContext context = context_at("go: buffer_load_dword v1, ‸, s[4:7] 0 offen offset:4 + 4 ; c");
  CHECK(parts_of(context.statement) == "buffer_load_dword{v1}{}{s[4:7]}{0}{offen}{offset:4 + 4}");
  CHECK(context.part == 1);
  CHECK(context.statement.parts[1].separator == Separator::Comma);
  CHECK(context.statement.parts[2].range == TextRange{28, 34});
  CHECK(context.statement.parts[3].separator == Separator::Space);
  CHECK(context.statement.parts[4].modifier == "offen");
  CHECK(context.statement.parts[5].modifier == "offset");
  CHECK(context_at("m v0, v1 glc offset:1 ‸").operand_index == 2);
  CHECK(parts_of(context_at("v_fma_f32 v0 -v1 |v2| ‸").statement) == "v_fma_f32{v0}{-v1}{|v2|}{}");
}

TEST_CASE("the line context tells the halves of a pair apart") {
  const LineContext second = context_at("v_dual_mov_b32 v0, v1 :: v_dual_add_f32 v3, ‸");
  CHECK(parts_of(second.first_half.value()) == "v_dual_mov_b32{v0}{v1}");
  CHECK(parts_of(second.statement) == "v_dual_add_f32{v3}{}");
  const LineContext first = context_at("v_dual_mov_b32 v0, ‸ :: v_dual_mov_b32 v3, v4");
  CHECK(first.operand_index == 1);
  CHECK(parts_of(first.second_half.value()) == "v_dual_mov_b32{v3}{v4}");
}

TEST_CASE("the line context counts the items in brackets") {
  const LineContext call = context_at("ds_swizzle_b32 v0, v1 offset:swizzle(QUAD_PERM, max(1, 2), ‸");
  CHECK(call.modifier == "offset");
  CHECK(call.call.value().name == "swizzle");
  CHECK(call.call.value().index == 2);
  CHECK(call.call.value().items[1].text == "max(1, 2)");
  CHECK(context_at("m v0 op_sel:[1,‸,0]").list.value().index == 1);
  CHECK(context_at("m s[4:‸").register_range.value().name == "s");
}

TEST_CASE("a completion replaces the whole word") {
  const LineContext word = context_at("s_branch .Lo‸op");
  CHECK(word.replaced == TextRange{9, 14});
  CHECK(word.typed == ".Lo");
  CHECK(context_at("m a\\na‸").typed == "na");
  const LineContext path = context_at(".include \"inc/my f‸ile.s\"");
  CHECK(path.replaced == TextRange{14, 23});
}

}  // namespace
}  // namespace gfxasm::syntax::syntax_line_context
