#include "probe/assembler.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <unordered_map>

#include "base/strings.h"
#include "probe/llvm_target.h"

namespace gfxasm::probe {
namespace {

// What the hand-written part of the parser asks about, beyond the features that the instruction matcher uses.
constexpr auto parser_features = std::to_array<std::string_view>(
    {"dpp-src1-sgpr", "dpp-64bit", "flat-inst-offsets", "flat-segment-offset-bug", "gds", "nsa-encoding",
     "partial-nsa-encoding", "mfma-inline-literal-bug", "vop3-literal", "64-bit-literals", "mai-insts", "gfx90a-insts",
     "gfx940-insts", "gfx10-3-insts", "unpacked-d16-vmem"});

/// Reads the parser's errors where they wait, since printing them would cost more than the parse.
struct PendingErrorReader : llvm::MCAsmParser {
  static std::string take_first(llvm::MCAsmParser& parser) {
    const auto& errors = parser.*(&PendingErrorReader::PendingErrors);
    std::string message = errors.empty() ? "" : std::string(errors.front().Msg);
    parser.clearPendingErrors();
    return message;
  }
};

llvm::MCRegister llvm_register(const Register& wanted) {
  static const auto by_name = [] {
    std::unordered_map<std::string, unsigned> result;
    const llvm::MCRegisterInfo& registers = *llvm_target().registers;
    for (unsigned number = 1; number < registers.getNumRegs(); ++number) result[registers.getName(number)] = number;
    return result;
  }();
  if (wanted.file == 'n') return by_name.at("SGPR_NULL");
  std::string name;
  for (int offset = 0; offset < wanted.count(); ++offset) {
    if (offset > 0) name += '_';
    name.append(1, llvm::toUpper(wanted.file)).append("GPR").append(std::to_string(wanted.index + offset));
  }
  return by_name.at(wanted.bits == 16 ? name + "_LO16" : name);
}

std::string text_of(const llvm::MCInst& instruction, const llvm::MCSubtargetInfo& subtarget) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm_target().printer->printInst(&instruction, 0, "", subtarget, stream);
  return std::string(trimmed(text));
}

}  // namespace

class LastInstruction final : public llvm::MCStreamer {
 public:
  explicit LastInstruction(llvm::MCContext& context) : MCStreamer(context) {}
  void emitInstruction(const llvm::MCInst& emitted, const llvm::MCSubtargetInfo&) override { instruction = emitted; }
  bool emitSymbolAttribute(llvm::MCSymbol*, llvm::MCSymbolAttr) override { return true; }
  void emitCommonSymbol(llvm::MCSymbol*, std::uint64_t, llvm::Align) override {}

  llvm::MCInst instruction;
};

struct Assembler::State {
  explicit State(const isa::Target& target)
      : subtarget(llvm.subtarget(target)),
        context(llvm.triple, llvm.syntax.get(), llvm.registers.get(), subtarget.get(), &sources),
        object_info(llvm.target->createMCObjectFileInfo(context, false)),
        streamer(context),
        encoder(llvm.target->createMCCodeEmitter(*llvm.instructions, context)) {
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(buffer), {});
    sources.setDiagHandler([](const llvm::SMDiagnostic&, void*) {});
    context.setDiagnosticHandler([](const llvm::SMDiagnostic&, bool, const llvm::SourceMgr&, auto&) {});
    context.setObjectFileInfo(object_info.get());
    // The streamer owns what this makes.
    llvm.target->createAsmTargetStreamer(streamer, directive_stream, llvm.printer.get());
    parser.reset(llvm::createMCAsmParser(sources, context, streamer, *llvm.syntax));
    target_parser.reset(llvm.target->createMCAsmParser(*subtarget, *parser, *llvm.instructions, llvm.options));
    parser->setTargetParser(*target_parser);
    target_parser->onBeginOfFile();
  }

  /// Points the lexer at `text`, and takes its first token.
  llvm::AsmToken start(std::string_view text) {
    if (text.size() + 3 > buffer.size()) throw std::length_error("too long to probe: " + std::string(text));
    std::ranges::copy(std::string_view("\n\n\0", 3), std::ranges::copy(text, buffer.begin()).out);
    llvm::AsmLexer& lexer = parser->getLexer();
    lexer.setBuffer(llvm::StringRef(buffer.data(), text.size() + 2));
    // Tokens of the line before may still wait in the lexer.
    do {
      lexer.Lex();
    } while (lexer.getTok().getLoc().getPointer() != buffer.data());
    const llvm::AsmToken first = lexer.getTok();
    lexer.Lex();
    return first;
  }

  const LlvmTarget& llvm = llvm_target();
  std::string buffer = std::string(1024, '\n');
  std::string error;
  std::string directive_text;
  llvm::raw_string_ostream directive_sink{directive_text};
  llvm::formatted_raw_ostream directive_stream{directive_sink};
  llvm::SourceMgr sources;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
  llvm::MCContext context;
  std::unique_ptr<llvm::MCObjectFileInfo> object_info;
  LastInstruction streamer;
  std::unique_ptr<llvm::MCCodeEmitter> encoder;
  std::unique_ptr<llvm::MCAsmParser> parser;
  std::unique_ptr<llvm::MCTargetAsmParser> target_parser;
};

Assembler::Assembler(const isa::Target& target) : target_(target), state_(std::make_unique<State>(target)) {}

Assembler::~Assembler() = default;

bool Assembler::has_feature(std::string_view name) const {
  for (const llvm::SubtargetFeatureKV& feature : state_->subtarget->getAllProcessorFeatures()) {
    if (name == feature.Key) return state_->subtarget->hasFeature(feature.Value);
  }
  throw std::runtime_error("LLVM has no feature " + std::string(name));
}

std::string Assembler::dialect() const {
  std::string text(name_of(target_.generation()));
  for (const std::string_view name : parser_features) text += has_feature(name) ? '1' : '0';
  return text;
}

std::string Assembler::fingerprint() const {
  std::string text = dialect() + std::to_string(target_.wave_size);
  const llvm::FeatureBitset& matcher_features = state_->target_parser->getAvailableFeatures();
  for (unsigned bit = 0; bit < matcher_features.size(); ++bit) text += matcher_features[bit] ? '1' : '0';
  return text;
}

std::optional<Encoded> Assembler::encode(std::string_view line) {
  State& state = *state_;
  const llvm::AsmToken mnemonic = state.start(line);
  llvm::ParseInstructionInfo unused_info;
  llvm::SmallVector<std::unique_ptr<llvm::MCParsedAsmOperand>, 16> operands;
  unsigned unused_opcode = 0;
  std::uint64_t unused_error = 0;
  const bool is_refused =
      state.target_parser->parseInstruction(unused_info, mnemonic.getString(), mnemonic, operands) ||
      state.parser->hasPendingError() ||
      state.target_parser->matchAndEmitInstruction(mnemonic.getLoc(), unused_opcode, operands, state.streamer,
                                                   unused_error, false) ||
      state.parser->hasPendingError();
  state.error = PendingErrorReader::take_first(*state.parser);
  if (is_refused) return std::nullopt;
  const llvm::MCInst& instruction = state.streamer.instruction;
  const auto is_unknown = [](const llvm::MCOperand& operand) {
    std::int64_t value = 0;
    return operand.isExpr() && !operand.getExpr()->evaluateAsAbsolute(value);
  };
  if (std::ranges::any_of(instruction, is_unknown)) return std::nullopt;
  llvm::SmallString<32> bytes;
  llvm::SmallVector<llvm::MCFixup, 2> fixups;
  state.encoder->encodeInstruction(instruction, bytes, fixups, *state.subtarget);
  return Encoded{&opcodes()[instruction.getOpcode()], std::string(bytes)};
}

std::optional<std::string> Assembler::encode_as(const Opcode& opcode, const Line& line) {
  std::optional<Encoded> encoded = encode(line.text());
  if (!encoded || encoded->opcode->family != opcode.family) return std::nullopt;
  return std::move(encoded->bytes);
}

const std::string& Assembler::error() const {
  return state_->error;
}

std::string Assembler::printed() const {
  return text_of(state_->streamer.instruction, *state_->subtarget);
}

std::int64_t Assembler::integer_in(size_t slot) const {
  const llvm::MCOperand& operand = state_->streamer.instruction.getOperand(slot);
  std::int64_t value = operand.isImm() ? operand.getImm() : 0;
  if (operand.isExpr()) operand.getExpr()->evaluateAsAbsolute(value);
  return value;
}

std::optional<std::string> Assembler::run_directive(std::string_view text) {
  State& state = *state_;
  state.directive_stream.flush();
  state.directive_text.clear();
  const bool is_refused = state.target_parser->ParseDirective(state.start(text)) || state.parser->hasPendingError();
  state.error = PendingErrorReader::take_first(*state.parser);
  if (is_refused) return std::nullopt;
  state.directive_stream.flush();
  return state.directive_text;
}

std::string_view Assembler::class_name(const Opcode& opcode, size_t slot) const {
  const llvm::MCOperandInfo& operand = state_->llvm.instructions->get(opcode.number).operands()[slot];
  const llvm::MCRegisterClass* const registers = state_->llvm.register_class(operand, *state_->subtarget);
  return registers == nullptr ? "" : state_->llvm.registers->getRegClassName(registers);
}

int Assembler::class_bits(const Opcode& opcode, size_t slot) const {
  const llvm::MCOperandInfo& operand = state_->llvm.instructions->get(opcode.number).operands()[slot];
  return static_cast<int>(state_->llvm.register_class(operand, *state_->subtarget)->getSizeInBits());
}

std::string Assembler::print(const Opcode& opcode, const std::vector<SlotValue>& values) const {
  llvm::MCInst instruction;
  instruction.setOpcode(opcode.number);
  for (const SlotValue& value : values) {
    const Register* const held = std::get_if<Register>(&value);
    instruction.addOperand(held != nullptr ? llvm::MCOperand::createReg(llvm_register(*held))
                                           : llvm::MCOperand::createImm(std::get<std::int64_t>(value)));
  }
  return text_of(instruction, *state_->subtarget);
}

}  // namespace gfxasm::probe
