#include <doctest/doctest.h>

#include "base/format.h"
#include "base/strings.h"
#include "program/origins.h"
#include "support/check.h"

namespace gfxasm::test::mc_program {
namespace {

std::shared_ptr<const Program> assemble(std::string_view target, std::string_view source) {
  const Analysis analysis = analyse(target, source);
  REQUIRE(!analysis.program->has_errors());
  return analysis.program;
}

/// Each access as "w:" or "r:", the register, and the text of the operand that names it.
std::string accesses_in(std::string_view target, std::string_view source) {
  const auto program = assemble(target, source);
  const Instruction& instruction = program->instructions.back();
  const Form& form = program->form_of(instruction);
  std::vector<std::string> parts;
  for (const RegisterAccess& access : program->accesses_of(form)) {
    parts.push_back((access.access == Access::Write ? "w:" : "r:") + name_of(access.registers));
    if (access.operand >= 0) parts.back() += formatted("@{}", access.operand);
  }
  return joined(parts, " ");
}

}  // namespace

TEST_CASE("instructions have their final bytes and addresses") {
  const auto program = assemble("gfx942",
                                "s_branch end\n.long 7\n.p2align 4\ns_mov_b32 s0, far\nend: s_mov_b32 s0, end - start\n"
                                ".section .text.other\nstart = end - 8\ns_endpgm\n");
  std::vector<std::string> listing;
  for (const Instruction& instruction : program->instructions) {
    const Form& form = program->form_of(instruction);
    listing.push_back(formatted("{}+{} {}{}", program->string(program->sections[instruction.address.section]),
                                instruction.address.offset_bytes, hex_words(form.bytes()),
                                form.awaits_address ? "?" : ""));
  }
  CHECK(joined(listing, ", ") ==
        ".text+0 BF820005, .text+16 BE8000FF 00000000?, .text+24 BE8000FF 00000008, .text.other+0 BF810000");
  REQUIRE(program->code_data.size() == 1);
  CHECK(program->code_data[0].address.offset_bytes == 4);
  CHECK(hex_bytes(program->bytes_of(program->code_data[0])) == "07 00 00 00");
  CHECK(hex_words(assemble("gfx1010", "s_branch end\ns_nop 0\nend:\n")->forms[0].bytes()) == "BF820001");
}

TEST_CASE("operands have their source ranges and their registers") {
  const auto program = assemble("gfx942", ".set a, 4\n  v_fma_f64 v[ a : a+1 ], -|s[2:3]|, 0.5, v[0:1] clamp // x\n");
  const Instruction& instruction = program->instructions.at(0);
  std::vector<std::string> parts;
  for (const Operand& operand : program->operands_of(program->form_of(instruction))) {
    parts.push_back(formatted("{}={}", operand.range.in(program->text(instruction.span)), name_of(operand.registers)));
  }
  CHECK(joined(parts, "; ") == "v[ a : a+1 ]=v[4:5]; -|s[2:3]|=s[2:3]; 0.5=; v[0:1]=v[0:1]; clamp=");
}

TEST_CASE("registers read and written include implicit and tied ones and halves") {
  CHECK(accesses_in("gfx942", "s_addc_u32 s0, s0, ttmp3") == "w:s0@0 r:s0@1 r:ttmp3@2 w:scc r:scc");
  CHECK(accesses_in("gfx942", "v_fmac_f32 v0, v1, v0") == "w:v0@0 r:v1@1 r:v0@2 r:v0@0 r:mode r:exec");
  CHECK(accesses_in("gfx942", "global_store_dwordx2 v[0:1], a[2:3], off") == "r:v[0:1]@0 r:a[2:3]@1 r:exec");
  CHECK(accesses_in("gfx1100", "v_cmp_eq_u32 vcc_lo, m0, v1") == "r:m0@1 r:v1@2 w:vcc_lo@0 r:exec_lo");
  CHECK(accesses_in("gfx1100", "v_mov_b16 v0.h, v1.l") == "w:v0.h@0 r:v1.l@1 r:exec_lo");
}

TEST_CASE("each use of a symbol has the value that it saw and the definition in force") {
  const auto program = assemble(
      "gfx942",
      ".set n, 1\n.rept 2\ns_nop n\nn = n + 1\n.endr\nv_add_f32 v[n], |n|, -n\ns_branch end\nend: s_branch end\n");
  Origins origins(*program);
  std::vector<std::string> uses;
  const auto line_of = [&](Span span) { return program->files[0]->line_of(origins.written(span).range.begin) + 1; };
  for (const SymbolUse& use : program->uses) {
    const std::string state = use.state == UseState::Value     ? std::to_string(use.value)
                              : use.state == UseState::Address ? "label"
                                                               : "?";
    uses.push_back(formatted("{}:{}={}<{}", line_of(use.span), program->text(use.span), state,
                             use.definition == no_index ? 0 : line_of(program->definitions[use.definition].span)));
  }
  CHECK(joined(uses, " ") == "3:n=1<1 4:n=1<1 3:n=2<4 4:n=2<4 6:n=3<4 6:n=3<4 6:n=3<4 7:end=?<0 8:end=label<8");
}

TEST_CASE("an instruction's origin is its line and then each call and repetition and include") {
  const Analysis analysis =
      analyse("gfx942", ".macro m r\n  v_mov_b32 v\\r\\(), \\@ ; zero\n.endm\n.include \"a.inc\"\n",
              {.files = {{"a.inc", ".irp n, 10, 2\n  m \\n\n.endr\n"}}});
  const Program& program = *analysis.program;
  Origins origins(program);
  const Span last = program.instructions.at(1).span;
  CHECK(program.text(last) == "v_mov_b32 v2, 1");
  CHECK(origins.written(last).text() == "v_mov_b32 v\\r\\(), \\@");
  std::vector<std::string> steps;
  for (const OriginStep& step : origins.steps_to(last))
    steps.push_back(formatted("{} #{}", step.place.text(), step.iteration));
  CHECK(joined(steps, " < ") == "m \\n #0 < .irp n, 10, 2 #1 < .include \"a.inc\" #0");
}

TEST_CASE("what a conditional passes over is recorded") {
  const auto program = assemble("gfx942", ".if 0\n  bad\n  x: worse\n.else\n  s_nop 0\n  y = 1\n.endif\n");
  REQUIRE(program->inactive.size() == 1);
  CHECK(program->text(program->inactive[0]) == "bad\n  x: worse\n");
}

}  // namespace gfxasm::test::mc_program
