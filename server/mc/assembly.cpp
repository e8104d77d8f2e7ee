#include "mc/assembly.h"

#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAssembler.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SourceMgr.h>

#include "mc/code_words.h"
#include "mc/descriptor_parser.h"
#include "mc/recording_parser.h"
#include "mc/recording_streamer.h"
#include "mc/toolchain.h"

namespace gfxasm::mc {
namespace {

/// Collects the object, or only counts its bytes.
class ObjectStream final : public llvm::raw_pwrite_stream {
 public:
  explicit ObjectStream(std::string* object) : raw_pwrite_stream(/*Unbuffered=*/true), object_(object) {}

  /// The first byte comes when layout is final and nothing has been written that depends on it.
  std::function<void()> before_first_byte;

 private:
  void write_impl(const char* data, size_t size) override {
    if (before_first_byte) std::exchange(before_first_byte, nullptr)();
    size_ += size;
    if (object_ != nullptr) object_->append(data, size);
  }
  void pwrite_impl(const char* data, size_t size, std::uint64_t offset) override {
    if (object_ != nullptr) object_->replace(offset, size, data, size);
  }
  std::uint64_t current_pos() const override { return size_; }

  std::string* object_;
  std::uint64_t size_ = 0;
};

/// One run. The members are in the order in which they need each other.
class Assembly {
 public:
  Assembly(Toolchain& toolchain, const AssemblyJob& job, const IncludeReader& read_include, Progress& progress,
           AssemblerRecords& records)
      : subtarget_(toolchain.subtarget(job.options)),
        reader_(records, sources_, job, read_include),
        context_(subtarget_.getTargetTriple(), &toolchain.asm_info(), &toolchain.register_info(), &subtarget_,
                 &sources_, &toolchain.options()),
        symbols_(records, context_),
        conditionals_(records, reader_),
        faults_(records, reader_),
        run_{toolchain, subtarget_, job, progress, records, reader_, symbols_, conditionals_, faults_},
        object_(job.options.wants_object ? &records.object : nullptr) {
    Toolchain::set_code_object_version(job.options.code_object_version);
    set_up_context();
    set_up_streamer();
    set_up_parsers();
  }

  void run() {
    parser_->Run(/*NoInitialTextSection=*/false);
    if (run_.progress.is_cancelled) return;
    if (run_.must_stop) {
      run_.records.extent = Extent::Stopped;
    } else {
      const bool has_read_all =
          !faults_.has_swallowed_text() && !has_refused_itself() && !conditionals_.may_hide_text();
      report_unclosed_blocks();
      if (!has_read_all || !lay_out()) run_.records.extent = Extent::WithoutLayout;
    }
    for (Fault& fault : run_.records.faults) {
      reader_.clamp(fault.statement);
      fault.offset = std::min(fault.offset, fault.statement.range.end);
    }
    for (MetadataNode& node : run_.records.metadata) reader_.clamp(node.span);
    symbols_.finish();
    streamer_->placement().finish();
    if (faults_.has_errors()) run_.records.object.clear();
    if (run_.records.extent != Extent::Whole || run_.job.options.wants_object) return;
    finish_descriptors(run_);
    decode_code_words(run_, context_, streamer_->placement().paddings());
  }

 private:
  void set_up_context() {
    file_info_.reset(run_.toolchain.target().createMCObjectFileInfo(context_, /*PIC=*/false));
    context_.setObjectFileInfo(file_info_.get());
    llvm::SmallString<128> folder;
    if (!llvm::sys::fs::current_path(folder)) context_.setCompilationDir(folder);
    context_.setDiagnosticHandler(
        [this](const llvm::SMDiagnostic& diagnostic, auto&&...) { faults_.add_printed(diagnostic); });
  }

  void set_up_streamer() {
    const Toolchain& toolchain = run_.toolchain;
    const llvm::Target& target = toolchain.target();
    std::unique_ptr<llvm::MCAsmBackend> backend(
        target.createMCAsmBackend(subtarget_, toolchain.register_info(), toolchain.options()));
    std::unique_ptr<llvm::MCObjectWriter> writer = backend->createObjectWriter(object_);
    std::unique_ptr<llvm::MCCodeEmitter> encoder(target.createMCCodeEmitter(toolchain.instruction_info(), context_));
    streamer_.reset(static_cast<RecordingStreamer*>(
        target.createMCObjectStreamer(subtarget_.getTargetTriple(), context_, std::move(backend), std::move(writer),
                                      std::move(encoder), subtarget_)));
    streamer_->attach(run_);
  }

  void set_up_parsers() {
    const Toolchain& toolchain = run_.toolchain;
    parser_.reset(llvm::createMCAsmParser(sources_, context_, *streamer_, toolchain.asm_info()));
    reader_.attach(*parser_);
    // This replaces the parser's own handler, which would move errors to where comments such as `# 1 "x"` point.
    sources_.setDiagHandler(
        [](const llvm::SMDiagnostic& diagnostic, void* self) {
          static_cast<Assembly*>(self)->conditionals_.mark_active();
          static_cast<Assembly*>(self)->faults_.add_printed(diagnostic);
        },
        this);
    amdgpu_parser_.reset(
        toolchain.target().createMCAsmParser(subtarget_, *parser_, toolchain.instruction_info(), toolchain.options()));
    define_symbols();
    recording_parser_.emplace(run_, *amdgpu_parser_, *streamer_);
    parser_->setTargetParser(*recording_parser_);
  }

  void define_symbols() {
    std::map<std::string, std::int64_t> left = run_.job.options.defines;
    for (const std::string& name : run_.job.options.define_order) {
      if (const auto entry = left.extract(name)) context_.setSymbolValue(*streamer_, name, entry.mapped());
    }
    for (const auto& [name, value] : left) context_.setSymbolValue(*streamer_, name, value);
  }

  /// Kernels refuse a target with `.error` and `.end` inside an `.if`, which is then open through no fault of theirs.
  bool has_refused_itself() const { return recording_parser_->has_met_end() && faults_.has_errors(); }

  /// True if the last statement opens a block that is never closed, and LLVM took the rest for its body.
  bool ends_in_open_block() const {
    const Fault& last = run_.records.faults.back();
    return last.kind == FaultKind::UnclosedBlock && last.statement == reader_.statement();
  }

  void report_unclosed_blocks() {
    if (has_refused_itself() || (faults_.has_swallowed_text() && !ends_in_open_block())) return;
    if (faults_.has_swallowed_text()) {
      conditionals_.pass_over_rest();
    } else if (streamer_->hasUnfinishedDwarfFrameInfo()) {
      const Span start = recording_parser_->frame_start();
      faults_.add(FaultKind::UnclosedBlock, start, start.range.begin, "no matching '.cfi_endproc'");
      streamer_->emitCFIEndProc();
    }
    for (const Span opening : conditionals_.unclosed()) {
      faults_.add(
          FaultKind::UnclosedBlock, opening, opening.range.begin,
          recording_parser_->has_met_end() ? "'.end' comes before the matching '.endif'" : "no matching '.endif'");
    }
  }

  /// False if addresses stay unknown.
  bool lay_out() {
    for (const Casualty& casualty : run_.job.casualties) {
      if (casualty.statement != Progress::in_layout || !casualty.is_final) continue;
      faults_.add(casualty.kind, {}, 0, casualty.message);
      return false;
    }
    run_.progress.statement = Progress::in_layout;
    if (!streamer_->expressions().allows_assignments()) return false;
    streamer_->deferred().evaluate_each();
    object_.before_first_byte = [this] {
      streamer_->padding().check_sizes();
      streamer_->deferred().remove_unwritable(streamer_->getAssembler());
    };
    run_.progress.statement = Progress::in_layout;
    forget_errors(context_);
    streamer_->finish();
    return streamer_->getAssembler().hasFinalLayout();
  }

  const llvm::MCSubtargetInfo& subtarget_;
  llvm::SourceMgr sources_;
  Reader reader_;
  llvm::MCContext context_;
  SymbolLog symbols_;
  ConditionalLog conditionals_;
  FaultLog faults_;
  Run run_;
  ObjectStream object_;
  std::unique_ptr<llvm::MCObjectFileInfo> file_info_;
  std::unique_ptr<RecordingStreamer> streamer_;
  std::unique_ptr<llvm::MCAsmParser> parser_;
  std::unique_ptr<llvm::MCTargetAsmParser> amdgpu_parser_;
  std::optional<RecordingParser> recording_parser_;
};

}  // namespace

AssemblerRecords assemble(Toolchain& toolchain, const AssemblyJob& job, const IncludeReader& read_include,
                          Progress& progress) {
  AssemblerRecords records;
  toolchain.archive().begin_run();
  Assembly(toolchain, job, read_include, progress, records).run();
  if (progress.is_cancelled) return {};
  return records;
}

}  // namespace gfxasm::mc
