// What one run of the assembler saw, as plain data. Rules and editor features are functions of it.
//
// program/ must not know LLVM, processes or editors. The records are flat and refer to each other by index, so that a
// whole program crosses from the worker in a few copies.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_file.h"
#include "isa/target.h"
#include "program/register.h"

namespace gfxasm {

using Index = std::uint32_t;
constexpr Index no_index = ~Index{0};

/// Consecutive elements of one of the program's arrays.
struct Slice {
  Index first = 0;
  Index count = 0;
};

/// Text as the assembler read it: in a file, or in the expansion of a macro or a repetition.
/// `Origins` leads from there to what the user wrote.
struct Span {
  Index buffer = no_index;
  TextRange range;

  explicit operator bool() const { return buffer != no_index; }
  bool contains(Span other) const { return buffer == other.buffer && range.contains(other.range); }
  auto operator<=>(const Span&) const = default;
};

enum class BufferKind : std::uint8_t { File, Macro, Rept, Irp, Irpc };

/// One reading of a file, or one expansion. The main file is buffer 0, and a buffer comes after the one that caused it.
struct Buffer {
  BufferKind kind = BufferKind::File;
  /// Whether `.altmacro` was in force, under which bare words are substituted too.
  bool is_alternate = false;
  /// True if they were left alone all the same, as older versions of LLVM leave them.
  bool keeps_bare_words = false;
  /// In `Program::files` for a file, and in `Program::macros` for a macro.
  Index source = no_index;
  /// The statement that caused it: the call, the `.include`, or the line that opens the repetition.
  Span call;
  /// For an expansion, its place in `Program::expansions`.
  TextRange expansion;
};

struct MacroParameter {
  TextRange name;
  TextRange default_value;
  bool is_required = false;
  bool is_vararg = false;
};

/// Its body and parameters are in the same buffer as its name.
struct Macro {
  Span name;
  TextRange body;
  Slice parameters;
};

/// One operand or modifier as it was written.
struct Operand {
  /// From the start of the statement.
  TextRange range;
  /// Its file is `None` if the operand is no register.
  Register registers;
};

enum class Access : std::uint8_t { Read, Write };

/// Both are in `program/roles.h`.
enum class FieldRole : std::uint8_t;
enum class Trait : std::uint8_t;

struct RegisterAccess {
  Register registers;
  Access access = Access::Read;
  /// Which of the instruction's operands names the register; -1 if it is implicit.
  std::int8_t operand = -1;
  FieldRole role{};
};

/// A number that an instruction holds: a source, an offset or a modifier, whether it was written or not.
struct FieldValue {
  FieldRole role{};
  std::int64_t value = 0;
};

/// What a statement assembled to. Statements with the same text and symbol values share one.
struct Form {
  std::array<std::uint8_t, 24> byte_storage{};
  std::uint8_t size_bytes = 0;
  /// True if some bits wait for the linker, or for a layout that failed.
  bool awaits_address = false;
  /// LLVM's name for the opcode, such as "V_ADD_F32_e64_vi"; in `Program::strings`.
  TextRange opcode;
  /// The instruction as LLVM prints it; in `Program::strings`. Empty unless it is decoded or the request asked.
  TextRange canonical;
  /// As LLVM prints it, with no suffix for the encoding; of a dual instruction, the first half's. In
  /// `Program::strings`.
  TextRange mnemonic;
  /// One bit for each `Trait`.
  std::uint64_t traits = 0;
  Slice operands;
  Slice accesses;
  /// Those whose value is known.
  Slice values;

  bool has(Trait trait) const { return ((traits >> static_cast<unsigned>(trait)) & 1) != 0; }
  std::span<const std::uint8_t> bytes() const { return std::span(byte_storage).first(size_bytes); }
};

struct Address {
  Index section = 0;
  std::uint32_t offset_bytes = 0;

  auto operator<=>(const Address&) const = default;
};

struct Instruction {
  Span span;
  Index form = 0;
  Address address;
};

/// What one directive, such as `.long`, put among the code.
struct CodeData {
  Span span;
  /// In `Program::data_bytes`.
  Slice bytes;
  Address address;
};

struct Symbol {
  /// In `Program::strings`.
  TextRange name;
  Index first_definition = no_index;
  /// True if it is defined by the end, be it by the source, by `-D` or by the assembler itself.
  bool is_defined = false;
  /// True if `.globl`, `.weak`, `.extern` or the like names it.
  bool is_declared = false;
  /// True if `.type` calls it a function.
  bool is_function = false;
};

enum class DefinitionKind : std::uint8_t { Label, Constant, Expression };

struct SymbolDefinition {
  /// The name. It has no buffer if the symbol came from the settings.
  Span span;
  Index symbol = 0;
  DefinitionKind kind = DefinitionKind::Label;
  /// For a label.
  Address address;
  /// For a constant.
  std::int64_t value = 0;
};

enum class UseState : std::uint8_t {
  /// It had a number.
  Value,
  /// It was a label, or an expression that had no number yet.
  Address,
  /// Nothing had defined it yet.
  Undefined,
};

enum class UseRole : std::uint8_t { Expression, Declaration, Test };

struct SymbolUse {
  Span span;
  Index symbol = 0;
  /// The definition in force there, if one came before.
  Index definition = no_index;
  UseState state = UseState::Undefined;
  UseRole role = UseRole::Expression;
  std::int64_t value = 0;
};

/// One line of a descriptor, such as `.amdhsa_next_free_vgpr 8`.
struct DescriptorLine {
  Span name;
  /// In the same buffer.
  TextRange expression;
  bool has_value = false;
  std::int64_t value = 0;
};

/// An `.amdhsa_kernel` block.
struct KernelDescriptor {
  Span name;
  Slice lines;
  /// False if the assembler refused any of it.
  bool is_accepted = true;
};

enum class MetadataKind : std::uint8_t { Map, List, Scalar, Empty };

/// One node of an `.amdgpu_metadata` block's YAML. A node comes after its parent.
struct MetadataNode {
  /// All of a scalar; the first character of anything else.
  Span span;
  /// Empty unless the parent is a map.
  TextRange key;
  Index parent = no_index;
  MetadataKind kind = MetadataKind::Empty;
};

enum class FaultKind : std::uint8_t {
  Instruction,
  /// A directive, label, assignment or macro call.
  Statement,
  /// `.error` or `.err`.
  RequestedError,
  /// `.warning`.
  RequestedWarning,
  Warning,
  UnclosedBlock,
  Include,
  Descriptor,
  MetadataSyntax,
  /// The YAML reads well, but LLVM's schema refuses it.
  MetadataContent,
  /// Found after the last statement, when addresses became known.
  Layout,
  Crash,
  Timeout,
  Limit,
};

/// A complaint in LLVM's words and at LLVM's place. diagnose/ makes diagnostics of them.
struct Fault {
  FaultKind kind = FaultKind::Statement;
  /// Without a buffer if LLVM named no place.
  Span statement;
  /// Where LLVM points, in the statement's buffer.
  Offset offset = 0;
  /// In `Program::strings`.
  TextRange message;

  bool is_error() const { return kind != FaultKind::Warning && kind != FaultKind::RequestedWarning; }
};

enum class AllowanceKind : std::uint8_t {
  /// The span is "gfx940" or "gfx941" in a directive.
  DroppedChip,
  /// The span is the name of a directive that was passed over.
  CodeObjectV2,
  /// The span is a word in a macro's body that is also the name of a parameter.
  BareWord,
};

/// Something that LLVM 22 refuses and older versions took, and that was let pass. A run for an object has none.
struct Allowance {
  AllowanceKind kind = AllowanceKind::DroppedChip;
  Span span;
};

enum class Extent : std::uint8_t {
  /// The assembler read to the end and laid the code out.
  Whole,
  /// It read as far as it could, but an error keeps addresses from being known.
  WithoutLayout,
  /// It gave up at a statement, and the rest is unchecked.
  Stopped,
};

/// The part of a program that the worker fills in.
struct AssemblerRecords {
  Extent extent = Extent::Whole;
  std::string strings;
  std::string expansions;
  std::vector<Buffer> buffers;
  std::vector<Macro> macros;
  std::vector<MacroParameter> macro_parameters;
  /// Their names, in `strings`.
  std::vector<TextRange> sections;
  /// In the order in which they were assembled, as are the uses, definitions and faults.
  std::vector<Instruction> instructions;
  std::vector<Form> forms;
  std::vector<Operand> operands;
  std::vector<RegisterAccess> accesses;
  std::vector<FieldValue> values;
  /// What lies between the instructions of a code section, decoded, by address: `.long` words and padding. The span
  /// is that of the directive, and has no buffer for padding. Their forms have no operands. Words that are no
  /// instruction are left out.
  std::vector<Instruction> decoded;
  std::vector<CodeData> code_data;
  std::vector<std::uint8_t> data_bytes;
  std::vector<Symbol> symbols;
  std::vector<SymbolDefinition> definitions;
  std::vector<SymbolUse> uses;
  /// What conditionals passed over, each up to the start of the directive that ends it.
  std::vector<Span> inactive;
  std::vector<KernelDescriptor> descriptors;
  std::vector<DescriptorLine> descriptor_lines;
  std::vector<MetadataNode> metadata;
  std::vector<Fault> faults;
  std::vector<Allowance> allowances;
  /// The ELF object, if the request asked for it and there was no error.
  std::string object;

  /// Appends to `strings`.
  TextRange add_string(std::string_view text);
};

struct Program : AssemblerRecords {
  isa::Target target;
  /// The main file first.
  std::vector<SourcePtr> files;
  /// For each of `files`, what the assembler read in its place: the file itself, or a copy with the same offsets in
  /// which what is not assembly is masked (program/masks.h). `buffer_text` and `text` give this.
  std::vector<SourcePtr> masked_files;

  std::string_view string(TextRange range) const { return range.in(strings); }
  std::string_view buffer_text(Index buffer) const;
  std::string_view text(Span span) const { return span.range.in(buffer_text(span.buffer)); }
  std::string_view symbol_name(Index symbol) const { return string(symbols[symbol].name); }
  const Form& form_of(const Instruction& instruction) const { return forms[instruction.form]; }
  std::span<const Operand> operands_of(const Form& form) const { return slice(operands, form.operands); }
  std::span<const RegisterAccess> accesses_of(const Form& form) const { return slice(accesses, form.accesses); }
  std::span<const FieldValue> values_of(const Form& form) const { return slice(values, form.values); }
  std::string_view mnemonic_of(const Form& form) const { return string(form.mnemonic); }
  std::span<const DescriptorLine> lines_of(const KernelDescriptor& descriptor) const {
    return slice(descriptor_lines, descriptor.lines);
  }
  std::span<const std::uint8_t> bytes_of(const CodeData& data) const { return slice(data_bytes, data.bytes); }
  std::span<const MacroParameter> parameters_of(const Macro& macro) const {
    return slice(macro_parameters, macro.parameters);
  }
  bool has_errors() const;

 private:
  template <typename T>
  static std::span<const T> slice(const std::vector<T>& all, Slice part) {
    return std::span(all).subspan(part.first, part.count);
  }
};

}  // namespace gfxasm
