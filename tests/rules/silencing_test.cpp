#include <doctest/doctest.h>

#include "lint/revision.h"
#include "rules/lint_run.h"
#include "support/check.h"

namespace gfxasm::test::rules_silencing {
namespace {

TEST_CASE("a comment silences its own line or the next statement") {
  check_lint("gfx942", R"(
    .warning "a"  // gfxasm: ignore[warning-directive] a reason
    .warning "b"  ; why it is here ; gfxasm: ignore[missing-wait, warning-directive]
    //                                              ^^^^^^^^^^^^ warning[unused-suppression]
    /* gfxasm: ignore[warning-directive] */ .warning "c"
    # gfxasm: ignore[warning-directive]
    // More words.

    .warning "d"
    .warning "e"
//  ^^^^^^^^^^^^ warning[warning-directive] e
  )");
  check_lint(
      "gfx942",
      "// gfxasm: ignore[warning-directive]\r\n.warning \"a\"\r\n.warning \"b\" ; GFXASM: IGNORE[warning-directive]");
}

TEST_CASE("off silences up to its on or to the end of its own file") {
  check_lint("gfx942", R"(
    // gfxasm: off[warning-directive]
    .warning "a"
    .include "loud.inc"
    // gfxasm: on[warning-directive]
    .include "quiet.inc"
    .warning "b"
//  ^^^^^^^^^^^^ warning[warning-directive] b
  )",
             {.files = {{"loud.inc", ".warning \"c\"\n"},
                        {"quiet.inc", "// gfxasm: off[warning-directive]\n.warning \"d\"\n"}}});
}

TEST_CASE("a comment silences a macro's line or one call") {
  check_lint("gfx942", R"(
    .macro quiet
      .warning "a"  // gfxasm: ignore[warning-directive]
    .endm
    .macro loud
      .warning "b"
    .endm
    quiet
    loud  // gfxasm: ignore[warning-directive]
    loud
//  ^^^^ warning[warning-directive] b
  )");
}

TEST_CASE("a wrong or unused suppression is reported") {
  check_lint("gfx942", R"(
    s_nop 0  // gfxasm: ignore[warning-directive]
    //                         ^^^^^^^^^^^^^^^^^ warning[unused-suppression] no 'warning-directive' here
    s_nop 0  // gfxasm: ignore[missing-wiat]
    //                         ^^^^^^^^^^^^ warning[unknown-rule] did you mean 'missing-wait'
    s_nop 0  // gfxasm: ignore[missing-wait
    //                  ^^^^^^^^^^^^^^^^^^^ warning[invalid-suppression] in brackets
    // gfxasm: on[warning-directive]
    //            ^^^^^^^^^^^^^^^^^ warning[unused-suppression] take turns
    // gfxasm: on this chip, nothing
    // gfxasm: off[missing-wait-states]
    //             ^^^^^^^^^^^^^^^^^^^ warning[unused-suppression] no 'missing-wait-states' here
  )");
}

TEST_CASE("a suppression that other settings or includers may need is not reported") {
  check_lint("gfx942", R"(
    .if 0
      .warning "a"  // gfxasm: ignore[warning-directive]
    .endif
    .macro never_called
      .warning "b"  // gfxasm: ignore[warning-directive]
    .endm
    .include "a.inc"
  )",
             {.files = {{"a.inc", "s_nop 0 // gfxasm: ignore[warning-directive]\n"}}});
  const Scratch folder;
  folder.write("k.s", "v_add_f16 v0, v1, v2 // gfxasm: ignore[true16-suffix]\n");
  CHECK(lint_in(folder, "k.s --target gfx1030 --target gfx1100 --true16 required").status == 0);
  CHECK(lint_in(folder, "k.s --target gfx1030 --true16 required --ignore true16-suffix").status == 0);
  CHECK(lint_in(folder, "k.s --target gfx1030 --true16 required").status == 1);
}

TEST_CASE("removing an unused suppression takes nothing else") {
  const auto cleaned = [](std::string_view source) {
    const Analysis analysis = analyse("gfx942", source);
    Revision revision(analysis.file);
    revision.apply(analysis.diagnostics.at(0).fixes.at(0).edits);
    return revision.current->text();
  };
  CHECK(cleaned("s_nop 0 // pad // gfxasm: ignore[warning-directive] why\n") == "s_nop 0 // pad\n");
  CHECK(cleaned("s_nop 0 ; gfxasm: ignore[warning-directive, missing-wait]") ==
        "s_nop 0 ; gfxasm: ignore[missing-wait]");
  CHECK(cleaned(" // gfxasm: off[warning-directive]\r\ns_nop 0\r\n// gfxasm: on[warning-directive]") == "s_nop 0\r\n");
}

TEST_CASE("settings and options choose rules and severities") {
  const Scratch folder;
  folder.write("k.s", "// gfxasm: target=gfx1100\n.warning \"w\"\nv_add_f16 v0, v1, v2\n");
  const auto rules_and_status = [&](const std::string& rules, const std::string& arguments) {
    folder.write("gfxasm.toml", "rules = { " + rules + " }\n");
    const Outcome outcome = lint_in(folder, "k.s " + arguments);
    std::string found;
    for (const std::string_view line : split(outcome.output, "\n"))
      found += std::string(split(line, " ")[1]) + std::string(line.substr(line.rfind(' '))) + " ";
    return found + std::to_string(outcome.status);
  };
  CHECK(rules_and_status("", "") == "warning: [warning-directive] 1");
  CHECK(rules_and_status("warning-directive = 'off', missing-wait = 'error'", "") == "0");
  CHECK(rules_and_status("warning-directive = 'info', true16-suffix = 'error'", "") ==
        "info: [warning-directive] error: [true16-suffix] 1");
  CHECK(rules_and_status("warning-directive = 'error'", "--ignore warning-directive") == "0");
  CHECK(rules_and_status("warning-directive = 'off'", "--select warning-directive") ==
        "warning: [warning-directive] 1");
  CHECK(rules_and_status("", "--select true16-suffix") == "info: [true16-suffix] 0");
  CHECK(rules_and_status("", "--select true16-suffix --true16 required") == "error: [true16-suffix] 1");
  CHECK(rules_and_status("", "--select true16-suffix,warning-directive --ignore true16-suffix") ==
        "warning: [warning-directive] 1");
  CHECK(rules_and_status("warning-directiv = 'off'", "") == "warning: [unknown-rule] warning: [warning-directive] 1");
  CHECK(rules_and_status("", "--select missing-wait") == "0");
  const Outcome misspelt = lint_in(folder, "k.s --ignore true16-sufix");
  CHECK(misspelt.status == 2);
  CHECK(contains(misspelt.errors, "did you mean 'true16-suffix'"));
}

TEST_CASE("a file that does not assemble or was not checked is never clean by accident") {
  const Scratch folder;
  folder.write("k.s", ".error \"no\"\n");
  CHECK(lint_in(folder, "k.s --ignore unknown-target").status == 2);
  CHECK(lint_in(folder, "k.s --target gfx942 --select true16-suffix").status == 1);
  const Outcome ignored = lint_in(folder, "k.s --target gfx942 --ignore error-directive --select true16-suffix");
  CHECK(ignored.status == 2);
  CHECK(contains(ignored.output, "[silenced-error]"));
  CHECK_FALSE(contains(ignored.output, "[error-directive]"));
  CHECK(lint_in(folder, "k.s --target gfx942 --ignore error-directive,silenced-error").status == 0);

  folder.write("gfxasm.toml", "target = 'gfx942'\nrules = { error-directive = 'warning' }\n");
  CHECK(lint_in(folder, "k.s --fail-on error").status == 2);
  folder.write("big.s", ".space 0x40000000 // gfxasm: ignore[limit-exceeded, silenced-error]\n");
  CHECK(contains(lint_in(folder, "big.s").output, "error: "));
}

TEST_CASE("turning off a warning leaves the errors that share its id") {
  const Scratch folder;
  folder.write("k.s", "v_mov_b32 v0, table\n");
  folder.write("label.s", "s_branch nowhere // gfxasm: ignore[undefined-symbol]\n");
  CHECK(lint_in(folder, "k.s --target gfx942").status == 1);
  CHECK(lint_in(folder, "k.s --target gfx942 --ignore undefined-symbol").status == 0);
  const Outcome refused = lint_in(folder, "label.s --target gfx942 --ignore undefined-symbol");
  CHECK(refused.status == 1);
  CHECK(contains(refused.output, "error: "));
}

TEST_CASE("assemble refuses what the assembler does whatever the rules' settings") {
  const Scratch folder;
  folder.write("gfxasm.toml", "target = 'gfx942'\nrules = { warning-directive = 'error', silenced-error = 'off' }\n");
  const auto assemble = [&](std::string_view source) {
    return run({built_program("gfxasm"), "assemble", folder.write("k.s", source), "-o", folder.path("k.o")});
  };
  const Outcome refused = assemble(".error \"no\" // gfxasm: ignore[error-directive]\n");
  CHECK(refused.status == 1);
  CHECK(contains(refused.errors, "[error-directive]"));
  CHECK(assemble(".warning \"w\"\ns_nop 0\n").status == 0);
}

}  // namespace
}  // namespace gfxasm::test::rules_silencing
