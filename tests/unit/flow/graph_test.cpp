#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "flow/flow.h"
#include "flow/insertion.h"
#include "flow/solver.h"
#include "support/check.h"

namespace gfxasm::test::flow_graph {
namespace {

using flow::Precision;

/// `s_sleep N` marks a place. The state has the marks that may have been the last one passed, and 0 for none.
struct LastMark {
  using State = std::set<int>;

  const flow::Code& code;

  int mark_at(Index step) const { return code.mnemonic(step) == "s_sleep" ? code.form(step).bytes()[0] : 0; }
  static State at_entry(const flow::Unit& /*unit*/) { return {0}; }
  static void forget(State& state) { state = {99}; }
  static bool join(State& into, const State& from) {
    const size_t before = into.size();
    into.insert(from.begin(), from.end());
    return into.size() != before;
  }
  void apply(State& state, Index step) const {
    if (mark_at(step) != 0) state = {mark_at(step)};
  }
};

/// "0>1 1>2": each pair of marks that some path passes one after the other.
std::string paths(std::string_view source, Precision precision = Precision::RepeatedTests,
                  std::string_view target = "gfx942") {
  const Analysis analysis = analyse(target, source);
  const flow::Graph& graph = analysis.flow->graph(precision);
  LastMark marks{analysis.flow->code()};
  std::set<std::pair<int, int>> pairs;
  flow::Solution(marks.code, graph, marks).run_all([&](Index node, Index step, const std::set<int>& state) {
    if (marks.mark_at(step) == 0 || graph.units()[graph[node].unit].kind == flow::UnitKind::Stray) return;
    for (const int last : state) pairs.emplace(last, marks.mark_at(step));
  });
  std::string text;
  for (const auto& [from, to] : pairs) text += formatted("{}{}>{}", text.empty() ? "" : " ", from, to);
  return text;
}

/// Semicolons part the lines.
std::string lines(std::string_view text) {
  return joined(split(text, ";"), "\n") + "\n";
}

TEST_CASE("the graph follows labels and numbers and loops") {
  CHECK(paths(lines("s_sleep 1; s_cbranch_vccz a; s_sleep 2; a: s_sleep 3")) == "0>1 1>2 1>3 2>3");
  CHECK(paths(lines("s_sleep 1; s_branch 1; s_sleep 2; s_sleep 3; s_cbranch_execz 65534")) == "0>1 1>3 3>3");
  CHECK(paths(lines("1: s_sleep 1; s_cbranch_vccz 1b; s_endpgm; s_sleep 2")) == "0>1 1>1");
  CHECK(paths(lines("s_sleep 1; .p2align 6; s_sleep 2")) == "0>1 1>2");
}

TEST_CASE("words in code take part like instructions") {
  CHECK(paths(lines(".long 0xbf8e0001, 0xbf820001; .long 0xbf8e0002; s_sleep 3")) == "0>1 1>3");
  CHECK(paths(lines("s_sleep 1; .long 0xffffffff; s_sleep 2")) == "0>1 99>2");
  // This word crashes LLVM's disassembler.
  CHECK(paths(lines("s_sleep 1; .long 0x020002f9, 0x06060701; .long 0xbf8e0002"), Precision::Calls, "gfx900") ==
        "0>1 99>2");
}

TEST_CASE("a line with an error makes the state unknown and numbers across it doubtful") {
  CHECK(paths(lines("s_sleep 1; s_waitcn 0; s_sleep 2")) == "0>1 99>2");
  CHECK(paths(lines("s_sleep 1; s_branch a; v_oops; s_sleep 2; a: s_sleep 3")) == "0>1 1>3");
  CHECK(paths(lines("s_sleep 1; s_branch 1; v_oops; s_sleep 2; s_sleep 3")) == "0>1");
}

TEST_CASE("the graph follows long jumps") {
  const std::string rest = lines("s_sleep 2; far: s_sleep 3");
  for (const char* const jump :
       {"s_getpc_b64 s[4:5]; p: s_add_u32 s4, s4, (far-p)&0xffffffff; s_addc_u32 s5, s5, (far-p)>>32; s_setpc_b64 "
        "s[4:5]",
        "s_getpc_b64 s[4:5]; s_add_u32 s4, s4, far@rel32@lo+4; s_addc_u32 s5, s5, far@rel32@hi+12; s_setpc_b64 s[4:5]",
        "s_getpc_b64 s[4:5]; s_add_i32 s6, far, 4; s_cmp_ge_i32 s6, 0; s_cbranch_scc1 up; s_abs_i32 s6, s6;"
        "s_sub_u32 s4, s4, s6; s_subb_u32 s5, s5, 0; s_setpc_b64 s[4:5]; up: s_add_u32 s4, s4, s6;"
        "s_addc_u32 s5, s5, 0; s_setpc_b64 s[4:5]"}) {
    INFO(std::string(jump));
    CHECK(paths("s_sleep 1\n" + lines(jump) + rest, Precision::Calls) == "0>1 1>3");
  }
  CHECK(paths(lines("s_sleep 1; s_add_pc_i64 far-p; p:") + rest, Precision::Calls, "gfx1250") == "0>1 1>3");
  CHECK(
      paths(lines("s_sleep 1; s_get_pc_i64 s[0:1]; p: s_add_nc_u64 s[0:1], s[0:1], far-p; s_set_pc_i64 s[0:1]") + rest,
            Precision::Calls, "gfx1250") == "0>1 1>3");
}

TEST_CASE("a return goes to its own call") {
  const std::string callee = lines("s_endpgm; f: s_cbranch_vccz g; s_nop 0; g: s_setpc_b64 s[8:9]");
  CHECK(paths(lines("s_sleep 1; s_call_b64 s[8:9], f; s_sleep 2; s_call_b64 s[8:9], f; s_sleep 3") + callee,
              Precision::Calls) == "0>1 1>2 2>3");
  CHECK(paths(lines("s_getpc_b64 s[4:5]; p: s_add_u32 s4, s4, f-p; s_addc_u32 s5, s5, 0; s_sleep 1;"
                    "s_swappc_b64 s[8:9], s[4:5]; s_sleep 2; s_swappc_b64 s[8:9], s[4:5]; s_sleep 3") +
                  callee,
              Precision::Calls) == "0>1 1>2 2>3");
  CHECK(paths(lines("k: s_sleep 1; s_call_b64 s[30:31], f; s_sleep 3; s_endpgm; .type k,@function; .type f,@function;"
                    "f: v_writelane_b32 v40, s30, 0; s_sleep 2; s_cbranch_vccz done; s_call_b64 s[30:31], f;"
                    "done: v_readlane_b32 s30, v40, 0; s_setpc_b64 s[30:31]")) == "0>1 1>2 2>2 2>3 99>3");
  CHECK(paths(lines("s_sleep 1; s_swappc_b64 s[30:31], s[4:5]; s_sleep 2")) == "0>1 99>2");
}

TEST_CASE("the code after a choice of functions is held once until the last precision") {
  const std::string source = lines(
      "s_getpc_b64 s[4:5]; p: s_cbranch_vccz other; s_add_u32 s4, s4, f-p; s_branch calls; other: s_add_u32 s4, s4, "
      "g-p;"
      "calls: s_sleep 1; s_swappc_b64 s[8:9], s[4:5]; s_swappc_b64 s[8:9], s[4:5]; s_sleep 4; s_endpgm;"
      "f: s_sleep 2; s_setpc_b64 s[8:9]; g: s_sleep 3; s_setpc_b64 s[8:9]");
  CHECK(paths(source, Precision::Calls) == "0>1 1>2 1>3 2>2 2>3 2>4 3>2 3>3 3>4");
  CHECK(paths(source) == "0>1 1>2 1>3 2>2 2>4 3>3 3>4");
  const Analysis analysis = analyse("gfx942", source);
  CHECK(analysis.flow->graph().nodes_with(5).size() == 1);

  // Two callers of one subroutine each keep their own choice.
  CHECK(
      paths(
          lines("s_getpc_b64 s[4:5]; p: s_cbranch_vccz other;"
                "s_add_u32 s4, s4, f-p; s_call_b64 s[8:9], h; s_sleep 1; s_swappc_b64 s[8:9], s[4:5]; s_endpgm;"
                "other: s_add_u32 s4, s4, g-p; s_call_b64 s[8:9], h; s_sleep 4; s_swappc_b64 s[8:9], s[4:5]; s_endpgm;"
                "h: s_setpc_b64 s[8:9]; f: s_sleep 2; s_setpc_b64 s[8:9]; g: s_sleep 3; s_setpc_b64 s[8:9]"),
          Precision::Calls) == "0>1 0>4 1>2 4>3");
}

TEST_CASE("paths that scalar compares rule out are left out") {
  const auto twice = [](std::string_view first, std::string_view second) {
    return lines(
        formatted("{}; s_cbranch_scc1 a; s_sleep 1; a: {}; s_cbranch_scc1 b; s_sleep 2; b: s_sleep 3", first, second));
  };
  const std::string_view together = "0>1 0>3 1>2 2>3";
  const std::string_view apart = "0>1 0>2 0>3 1>2 1>3 2>3";
  CHECK(paths(twice("s_cmp_eq_u32 s4, 0", "s_cmp_eq_u32 s4, 0"), Precision::Calls) == apart);
  CHECK(paths(twice("s_cmp_eq_u32 s4, 0", "s_cmpk_lt_u32 s4, 1"), Precision::Compares) == together);
  CHECK(paths(twice("s_cmp_lt_i32 s4, 0", "s_cmp_le_u32 0x80000000, s4")) == together);
  CHECK(paths(twice("s_cmp_eq_u32 s4, 1", "s_sub_u32 s5, s4, 1; s_cmp_eq_u32 s5, 0")) == together);
  CHECK(paths(twice("s_mov_b32 s5, s4; s_cmp_eq_u32 s5, 1", "s_cmp_eq_u32 s4, 1")) == together);
  CHECK(paths(twice("s_cmp_eq_u32 s4, s5", "s_nop 0")) == together);
  CHECK(paths(twice("s_cmp_lt_u32 s4, s5", "s_cmp_lt_u32 s4, s5")) == together);
  CHECK(paths(twice("s_bitcmp1_b32 s4, 3", "s_bitcmp1_b32 s4, 3")) == together);
  CHECK(paths(twice("s_cmp_eq_u64 s[4:5], 0", "s_cmp_eq_u64 s[4:5], 0")) == together);
  CHECK(paths(twice("s_and_b32 s6, 8, s4", "s_bitcmp1_b32 s4, 3")) == together);
  CHECK(paths(twice("s_and_b32 s4, s4, 8", "s_bitcmp1_b32 s4, 2")) == apart);
  CHECK(paths(twice("s_bitcmp1_b32 s4, 3", "s_bitcmp1_b32 s4, 2")) == apart);
  CHECK(paths(twice("s_cmp_eq_u64 s[4:5], 0", "s_not_b32 s5, s5; s_cmp_eq_u64 s[4:5], 0")) == apart);
  CHECK(paths(twice("s_cmp_eq_u32 s4, 0", "v_readfirstlane_b32 s4, v0; s_cmp_eq_u32 s4, 0")) == apart);
  CHECK(paths(twice("s_cmp_eq_u32 s4, 0", "s_cmp_eq_u32 s5, 0")) == apart);
}

/// Runs a program of `add`, `move`, compares, branches and marks on numbers, as the hardware would.
class RandomProgram {
 public:
  explicit RandomProgram(std::mt19937& random) {
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (int index = 0; index < length; ++index)
      ops_.push_back({below(7), below(3), below(3), below(5) - 2, below(length), below(6), below(2) == 0});
  }

  std::string text() const {
    std::string source;
    for (int index = 0; index < length; ++index) source += formatted("l{}: {}\n", index, line(index));
    return source;
  }

  void add_paths(std::array<std::uint32_t, 3> s, bool scc, std::set<std::string>& seen) const {
    int last = 0;
    for (int at = 0, fuel = 200; at < length && fuel > 0; --fuel) {
      const Op& op = ops_[at++];
      if (op.kind == 0)
        scc = __builtin_add_overflow(s[op.source], static_cast<std::uint32_t>(op.number), &s[op.result]);
      if (op.kind == 1) s[op.result] = op.flag ? s[op.source] : op.number;
      if (op.kind == 2 || op.kind == 3) scc = holds(op, s[op.source], op.kind == 2 ? op.number : s[op.result]);
      if ((op.kind == 4 || op.kind == 5) && scc == op.flag) at = op.target;
      if (op.kind == 6) seen.insert(formatted("{}>{}", std::exchange(last, at), at));
    }
  }

 private:
  static constexpr int length = 16;

  struct Op {
    int kind, result, source, number, target, relation;
    bool flag;
  };

  static bool holds(const Op& op, std::uint32_t left, std::uint32_t right) {
    const std::int64_t difference =
        op.flag ? std::int64_t{static_cast<int>(left)} - static_cast<int>(right) : std::int64_t{left} - right;
    return std::array{difference == 0, difference != 0, difference < 0,
                      difference >= 0, difference > 0,  difference <= 0}[op.relation];
  }

  std::string line(int index) const {
    const Op& op = ops_[index];
    const std::string compare =
        formatted("s_cmp_{}_{}32 s{}, ", std::array{"eq", "lg", "lt", "ge", "gt", "le"}[op.relation],
                  op.flag ? "i" : "u", op.source);
    if (op.kind == 0) return formatted("s_add_u32 s{}, s{}, {}", op.result, op.source, op.number);
    if (op.kind == 1)
      return formatted("s_mov_b32 s{}, {}{}", op.result, op.flag ? "s" : "", op.flag ? op.source : op.number);
    if (op.kind == 2) return compare + std::to_string(op.number);
    if (op.kind == 3) return formatted("{}s{}", compare, op.result);
    return op.kind == 6 ? formatted("s_sleep {}", index + 1) : formatted("s_cbranch_scc{:d} l{}", op.flag, op.target);
  }

  std::vector<Op> ops_;
};

TEST_CASE("no path that can be run is left out") {
  std::mt19937 random(7);
  int pruned = 0;
  for (int round = 0; round < 300; ++round) {
    const RandomProgram program(random);
    const std::string kept = " " + paths(program.text()) + " ";
    pruned += kept != " " + paths(program.text(), Precision::Calls) + " " ? 1 : 0;
    std::set<std::string> seen;
    const auto number = [&] { return static_cast<std::uint32_t>(random() % 9) - 4; };
    for (int run = 0; run < 200; ++run) program.add_paths({number(), number(), number()}, run % 2 == 0, seen);
    for (const std::string& pair : seen) CHECK_MESSAGE(contains(kept, " " + pair + " "), pair, " in\n", program.text());
  }
  CHECK(pruned > 20);
}

TEST_CASE("the graph stays within its budget") {
  std::string source;
  for (int pass = 0; pass < 2; ++pass) {
    for (int index = 0; index < 60; ++index)
      source += formatted("s_cmp_eq_u32 s{}, 0\ns_cbranch_scc1 1\ns_nop 0\n", index);
  }
  const Analysis analysis = analyse("gfx942", source + "s_endpgm\n");
  const flow::Graph& graph = analysis.flow->graph(Precision::RepeatedTests);
  CHECK(graph.size() < 30'000);
  CHECK(std::ranges::count(graph.nodes(), true, &flow::Node::is_merged) > 0);
}

TEST_CASE("the solver gives up on a state that never settles") {
  struct Counting {
    using State = std::uint64_t;

    static State at_entry(const flow::Unit& /*unit*/) { return 1; }
    static void forget(State& state) { state = 0; }
    static bool join(State& into, const State& from) { return std::exchange(into, std::max(into, from)) < from; }
    static void apply(State& state, Index /*step*/) { state += state == 0 ? 0 : 1; }
    static size_t weight_of(const State& /*state*/) { return 1000; }
  } counting;
  const Analysis analysis = analyse("gfx942", lines("a: s_nop 0; s_cbranch_vccz a; s_endpgm"));
  const flow::Graph& graph = analysis.flow->graph();
  const flow::Solution solution(analysis.flow->code(), graph, counting);
  CHECK(solution.on_entering(graph.entry_of(0)) == 0);
  CHECK(solution.first_unchecked() == 0);
}

TEST_CASE("nothing may be inserted where a number reaches across") {
  const auto free_places = [](std::string_view text) {
    const Analysis analysis = analyse("gfx942", lines(text));
    std::string marks;
    for (Index step = 0; step < analysis.flow->code().size(); ++step)
      marks += can_insert_before(*analysis.flow, step) ? 'y' : 'n';
    return marks;
  };
  CHECK(free_places("s_cbranch_vccz a; s_nop 0; a: s_nop 0") == "yyy");
  CHECK(free_places("s_cbranch_vccz 1; s_nop 0; a: s_nop 0; s_nop 0; s_cbranch_vccz -2; s_endpgm") == "ynynny");
  CHECK(free_places("s_getpc_b64 s[0:1]; s_add_u32 s0, s0, 12; s_setpc_b64 s[0:1]; s_nop 0; s_endpgm") == "ynnny");
  CHECK(free_places(".long 0xbf800000, 0xbf800000; .long 0xbf810000") == "yny");
}

TEST_CASE("registers come with their roles and the implicit and kept ones") {
  const auto accesses = [](std::string_view target, std::string_view line) {
    const Analysis analysis = analyse(target, line);
    std::vector<std::string> names;
    for (const RegisterAccess& access : analysis.flow->accesses(0)) {
      if (access.registers.file != RegisterFile::Exec || access.access == Access::Write) {
        if (access.registers.file != RegisterFile::Mode)
          names.push_back((access.access == Access::Write ? "=" : "") + name_of(access.registers));
      }
    }
    return joined(names, " ") + (analysis.flow->has_unknown_registers(0) ? " ?" : "");
  };
  CHECK(accesses("gfx942", "v_fmac_f32 v0, v1, v2") == "=v0 v1 v2 v0");
  CHECK(accesses("gfx942", "v_addc_co_u32 v0, vcc, v1, v2, vcc") == "=v0 v1 v2 =vcc vcc");
  CHECK(accesses("gfx942", "s_addc_u32 s0, s1, 0") == "=s0 s1 =scc scc");
  CHECK(accesses("gfx942", "s_cmov_b32 s0, s1") == "=s0 s1 scc s0");
  CHECK(accesses("gfx1030", "v_cmpx_eq_u32 v0, v1") == "v0 v1 =exec_lo");
  CHECK(accesses("gfx1030", "s_cbranch_vccz 0") == "vcc_lo");
  CHECK(accesses("gfx900", "global_load_short_d16_hi v0, v[2:3], off").starts_with("=v0.h v[2:3]"));
  CHECK(accesses("gfx1100", "v_mov_b16 v0.h, v1.l") == "=v0.h v1.l");
  CHECK(accesses("gfx900", "v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE") == "=v0 v1 v0");
  CHECK(accesses("gfx1030", "v_movrels_b32 v0, v1") == "=v0 m0 ?");
}

TEST_CASE("the kind of an instruction is read from LLVM's tables") {
  using enum Trait;
  const auto check_traits = [](std::string_view target, std::string_view line, const std::set<Trait>& expected) {
    const Analysis analysis = analyse(target, line);
    const Form& form = analysis.program->forms.at(0);
    std::set<Trait> found;
    for (int bit = 0; bit <= static_cast<int>(Indexed); ++bit) {
      if (form.has(static_cast<Trait>(bit))) found.insert(static_cast<Trait>(bit));
    }
    CHECK_MESSAGE((found == expected), line, " has ", formatted("{:#x}", form.traits));
    CHECK(line.starts_with(std::string(analysis.program->mnemonic_of(form)) + " "));
  };
  check_traits("gfx942", "s_movk_i32 s0, 1", {Salu, Sopk});
  check_traits("gfx942", "s_nop 0", {Salu, Sopp});
  check_traits("gfx942", "v_cmp_eq_u32 vcc, v0, v1", {Valu, Vopc});
  check_traits("gfx942", "v_exp_f32 v0, v1 row_shl:1", {Valu, Dpp, Transcendental});
  check_traits("gfx942", "v_mov_b32 v0, v1 dst_sel:WORD_1", {Valu, Sdwa});
  check_traits("gfx942", "v_mfma_f32_4x4x1_16b_f32 a[0:3], v0, v1, a[0:3]", {Valu, Vop3, Mai});
  check_traits("gfx942", "s_load_dword s0, s[2:3], 0", {Smem, Loads});
  check_traits("gfx942", "flat_store_dword v[0:1], v2", {Vmem, Flat, Stores});
  check_traits("gfx942", "scratch_load_dword v0, v1, off", {Vmem, Scratch, Loads});
  check_traits("gfx942", "global_atomic_add v0, v[2:3], v1, off sc0",
               {Vmem, Global, Loads, Stores, Atomic, ReturningAtomic});
  check_traits("gfx942", "buffer_load_dword v0, s[0:3], 0 offen lds", {Vmem, Buffer, Loads, Stores, LdsDma});
  check_traits("gfx942", "ds_read_b32 v0, v1", {Ds, Loads});
  check_traits("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2", {Valu, Dual});
  check_traits("gfx1100", "image_load v0, v1, s[0:7] dmask:1 dim:1D", {Vmem, Image, Loads});
  check_traits("gfx1250", "global_load_async_to_lds_b32 v0, v[2:3], off", {Vmem, Global, Loads, Stores, Async});
}

TEST_CASE("a descriptor's lines have the values that they come to") {
  const Analysis analysis =
      analyse("gfx906", lines("k: s_endpgm; .rodata; .amdhsa_kernel k; .amdhsa_next_free_vgpr max(late, 2) // a;"
                              ".amdhsa_next_free_sgpr 3*4; .end_amdhsa_kernel; .set late, 9"));
  const Program& program = *analysis.program;
  REQUIRE(program.descriptors.size() == 1);
  std::string text(program.text(program.descriptors[0].name));
  for (const DescriptorLine& line : program.lines_of(program.descriptors[0]))
    text += formatted(" {}={}", program.text(line.name), line.value);
  CHECK(text == "k .amdhsa_next_free_vgpr=9 .amdhsa_next_free_sgpr=12");
}

}  // namespace
}  // namespace gfxasm::test::flow_graph
