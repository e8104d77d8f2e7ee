#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "base/strings.h"
#include "project/file_kind.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::lint_file_kinds {
namespace {

using Lines = std::vector<std::string>;

/// "line rule" for each diagnostic, with "!" after one that leaves code unchecked.
Lines outline_of(const Analysis& analysis) {
  Lines lines;
  for (const Diagnostic& each : analysis.diagnostics) {
    if (each.severity == Severity::Hint) continue;
    const std::string line =
        each.place.range == TextRange{} ? "file" : std::to_string(each.place.file->line_of(each.place.range.begin) + 1);
    lines.push_back(line + " " + each.rule + (each.leaves_code_unchecked ? "!" : ""));
  }
  return lines;
}

TEST_CASE("gfx940 and gfx941 are checked as gfx942 whatever names them") {
  const std::string code = "s_nop 0\nv_mov_b64 v[1:2], 0\n";
  const Lines expected{"file dropped-target", "3 misaligned-register"};
  const std::string directive = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx941:xnack-\"\n";
  for (const auto& [target, head] : std::vector<std::pair<std::string, std::string>>{
           {"gfx941", "\n"}, {"", "// gfxasm: target=GFX941\n"}, {"", directive}, {"gfx942", directive}}) {
    INFO(target, head);
    const Analysis analysis = analyse(target, head + code);
    CHECK(outline_of(analysis) == expected);
    CHECK(analysis.target->chip->name == "gfx942");
    CHECK(contains(analysis.diagnostics[0].message, "gfx941"));
  }
  CHECK(outline_of(analyse("gfx942", ".irp chip, gfx940\n.amdgcn_target \"amdgcn-amd-amdhsa--\\chip\"\n.endr\n")) ==
        Lines{"file dropped-target"});
  CHECK(analyse("gfx90a", directive).program->has_errors());
}

TEST_CASE("what only older versions of LLVM take passes lint and gives no object") {
  const Scratch scratch;
  for (const std::string text :
       {"// gfxasm: target=gfx940\ns_endpgm\n", ".amdgcn_target \"amdgcn-amd-amdhsa--gfx941\"\ns_endpgm\n",
        "// gfxasm: target=gfx942\n.amdgcn_target \"amdgcn-amd-amdhsa--gfx941\"\n",
        "// gfxasm: target=gfx900\n.hsa_code_object_version 2,1\n",
        "// gfxasm: target=gfx900\n0000000000000000 <k>:\ns_endpgm\n",
        "// gfxasm: target=gfx900\n#define N 1\nv_mov_b32 v[N], 0\n",
        "// gfxasm: target=gfx900\n.altmacro\n.macro w vmcnt\ns_waitcnt vmcnt(\\vmcnt)\n.endm\nw 0\n"}) {
    INFO(text);
    const std::string source = scratch.write("k.s", text);
    CHECK(run({built_program("gfxasm"), "lint", source}).status == 0);
    CHECK(run({built_program("gfxasm"), "assemble", source, "-o", scratch.path("k.o")}).status != 0);
    CHECK_FALSE(std::filesystem::exists(scratch.path("k.o")));
  }
}

TEST_CASE("a listing and a file for the older altmacro can be expanded") {
  for (const char* const text : {"0000000000000000 <k>:\n  s_waitcnt vmcnt(0) // 000000000000: BF8C0F70\n",
                                 ".altmacro\n.macro w vmcnt\ns_waitcnt vmcnt(\\vmcnt)\n.endm\nw 0\n"}) {
    const Outcome outcome = run({built_program("gfxasm"), "expand", "--target", "gfx900", "-"}, {.input = text});
    CHECK(outcome.status == 0);
    CHECK(outcome.errors == "");
    CHECK(contains(outcome.output, "  s_waitcnt vmcnt(0)"));
  }
}

TEST_CASE("the directives of code object v2 are passed over where they run") {
  CHECK(outline_of(analyse("gfx900", R"(.hsa_code_object_version 2,1
.hsa_code_object_isa 9,0,0,"AMD","AMDGPU"
.amdgpu_hsa_kernel k
k:
.amd_kernel_code_t
  is_ptr64 = 1
  not even assembly
.end_amd_kernel_code_t
.if .option.machine_version_major == 9
  s_mov_b32 s0, v1
.endif
.amd_amdgpu_hsa_metadata
{ Version: [ 1, 0 ] }
.end_amd_amdgpu_hsa_metadata
)")) == Lines{"file code-object-v2", "10 wrong-operand-kind"});
  CHECK(outline_of(analyse("gfx900", ".if 0\n.hsa_code_object_isa\n.endif\n")).empty());
  CHECK(outline_of(analyse("gfx900", "s_nop 0\n.amd_kernel_code_t\n")) ==
        Lines{"file code-object-v2", "2 unclosed-block"});
}

TEST_CASE("a target as older code objects spelt it is known and the code is checked") {
  const std::string slip = "s_mov_b32 s0, v1\n";
  for (const std::string head :
       {".hsa_code_object_isa 9,0,7,\"AMD\",\"AMDGPU\"\n", ".amd_amdgpu_isa \"amdgcn-amd-amdhsa--gfx907\"\n"}) {
    const Analysis analysis = analyse("", head + slip);
    CHECK(outline_of(analysis) == Lines{"file code-object-v2", "2 wrong-operand-kind"});
    CHECK(analysis.target->id() == "gfx906");
  }
  // LLVM 22 refuses this directive itself.
  const Lines outline = outline_of(analyse("", ".amdgcn_target \"amdgcn-amd-amdhsa--gfx906+xnack\"\n" + slip));
  REQUIRE(outline.size() == 2);
  CHECK(outline[1] == "2 wrong-operand-kind");
}

TEST_CASE("macros written for the older altmacro are checked as it read them") {
  const std::string macros =
      ".altmacro\n.macro wait vmcnt=0, v=1\n  s_waitcnt vmcnt(\\vmcnt)\n  v_mov_b32 v[\\v], 0\n.endm\n";
  const Analysis analysis = analyse("gfx900", macros + "wait vmcnt=%(1+2)\nwait 1, 300\n");
  CHECK(outline_of(analysis) == Lines{"file altmacro-change", "7 register-out-of-range"});
  CHECK(analysis.diagnostics[0].notes.at(0).place.text() == "vmcnt");
  CHECK(analysis.diagnostics[1].place.text() == "300");
}

TEST_CASE("a mistake in a macro that relies on bare words is not put down to the older altmacro") {
  CHECK(outline_of(analyse("gfx900", ".altmacro\n.macro put value\n  s_mov_b32 s0, value\n.endm\nput v1\n")) ==
        Lines{"5 wrong-operand-kind"});
}

TEST_CASE("numbers and conditions of the C preprocessor are followed") {
  CHECK(outline_of(analyse("gfx90a", R"(#ifndef PAIR
#define PAIR (3) /* odd */
#endif
#if 0
not assembly
#elif PAIR
global_load_dword v0, v[PAIR:PAIR+1], off
#else
nor this
#endif
)")) == Lines{"file c-preprocessor", "7 misaligned-register"});
}

TEST_CASE("lines that depend on the C preprocessor draw nothing and the others are checked") {
  CHECK(outline_of(analyse("gfx900", R"(#include "registers.h"
#define SUM v4
#define CLEAR(r) \
  v_mov_b32 r, 0; \
  s_nop 0
CLEAR(SUM)
v_add_f32 SUM, v[FROM_HEADER], v1
PROLOGUE
#ifdef __gfx1100__
top:
#else
top: s_delay_alu 0
#endif
s_mov_b32 s0, v1
)")) == Lines{"file c-preprocessor!", "14 wrong-operand-kind"});
}

TEST_CASE("prose after a hash is no preprocessor directive") {
  CHECK(outline_of(analyse("gfx900", "# define the loop\n# if it is zero\n#include the rest\n# endif\ns_nop 0\n"))
            .empty());
}

TEST_CASE("each kind of file is told from its text") {
  const std::vector<std::pair<FileKind, std::string>> samples{
      {FileKind::Clrx, ".amdcl2\n.gpu Fiji\n.kernel k\n  .config\n  .dims x\n.text\nk: s_endpgm\n"},
      {FileKind::Clrx, ".arch GCN1.2\ns_endpgm\n"},
      {FileKind::Sp3, "shader main\n  asic(GFX10)\n  type(CS)\n  s_endpgm\nend\n"},
      {FileKind::Sp3, "var BASE = 4\nfunction clear(r)\n  v_mov_b32 r, 0\nend\n"},
      {FileKind::Foreign, "\t.text\nf:\tmovl $1, %eax\n\tret\n"},
      {FileKind::Foreign, ".intel_syntax noprefix\nglobal_table:\n.long 1\n"},
      {FileKind::Foreign, ".arch armv8-a\nf: fadd v0.4s, v1.4s, v2.4s\n"},
      {FileKind::Foreign, "section .text\n  mov eax, 1\n  int 0x80\n"},
      {FileKind::Foreign, "\"s_nop 0\\n\"\n\"s_endpgm\\n\"\n"},
      {FileKind::Foreign, "static const char* code = R\"(\ns_endpgm\n)\";\n"},
      {FileKind::Foreign, "0xbf810000, 0xbf800000,\n"},
      {FileKind::Foreign, "\na.out:\tfile format elf64-x86-64\n"},
      {FileKind::Amdgpu, "\na.out:\tfile format elf64-amdgpu\n"},
      {FileKind::Foreign, ".include \"asm.S\"\nldr x1, [x0]\nadd x1, x1, #1\nstr x1, [sp]\n"},
      {FileKind::Amdgpu, ".macro all\nload 1\nscale 2\nstore 3\n.endm\n"},
      {FileKind::Amdgpu, ""},
      {FileKind::Amdgpu, ".set a, 1\nb = 2\n.long 0xbf810000\n"},
      {FileKind::Amdgpu, "mov v0, v1\n"},
      {FileKind::Amdgpu, ".include \"m.inc\"\nprologue\nadd 1, 2\nret\n"},
      {FileKind::Amdgpu, ".macro ret\n.endm\n.macro .gpu\n.endm\n.gpu\nret\n"},
      {FileKind::Amdgpu, "mov a, b\nret\nS_ENDPGM\n"},
      {FileKind::Amdgpu, "// gfxasm: target=gfx900\nret\n"},
  };
  for (const auto& sample : samples) CHECK_MESSAGE(kind_of_file(sample.second) == sample.first, sample.second);
}

TEST_CASE("a file in another language gets one notice") {
  CHECK(outline_of(analyse("gfx900", "shader main\nv_mov_b32 v0, lit(1), 2\nend\n")) == Lines{"file other-dialect!"});
  CHECK(outline_of(analyse("", "pushq %rbp\nretq\n")) == Lines{"file not-amdgpu!"});
}

}  // namespace
}  // namespace gfxasm::test::lint_file_kinds
