// The sources are the chapters on data dependencies in AMD's ISA manuals (CDNA3 4.4, RDNA3 5.6, RDNA4 and CDNA5 5.7)
// and LLVM's SIInsertWaitcnts.cpp. Where they differ, what reports less is taken.
#include "flow/waits/operations.h"

#include <utility>

#include "base/strings.h"

namespace gfxasm::flow::waits {
namespace {

using isa::Counter;
using isa::Generation;

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool every_descriptor_has(const Program& program, std::string_view name, std::int64_t value) {
  const auto count = std::ranges::count_if(program.descriptor_lines, [&](const DescriptorLine& line) {
    return line.has_value && line.value == value && program.text(line.name) == name;
  });
  return count > 0 && std::cmp_equal(count, program.descriptors.size());
}

/// Up to gfx10, an image atomic has a destination in LLVM's tables even if GLC does not ask for the old value.
bool returns_data(const Program& program, const Form& form) {
  if (form.has(Trait::Image) && form.has(Trait::Atomic))
    return (value_in(program, form, FieldRole::CachePolicy).value_or(0) & 1) != 0;
  return std::ranges::count(program.accesses_of(form), Access::Write, &RegisterAccess::access) > 0;
}

std::vector<isa::Wait> waits_of(const Program& program, const Form& form) {
  const auto immediate = static_cast<std::uint16_t>(form.bytes()[0] | (form.bytes()[1] << 8));
  return isa::decode_waits(*program.target.chip, program.mnemonic_of(form), immediate);
}

/// True if the code has nothing to do with LDS, and time and again waits for `flat_*` on the memory counter alone. Its
/// author then knows that the addresses are global.
bool takes_flat_for_global(const Code& code) {
  const Program& program = code.program();
  const auto is_ds = [](const Form& form) { return form.has(Trait::Ds); };
  const auto may_be_aperture = [](const RegisterAccess& each) { return each.registers.file == RegisterFile::Special; };
  if (std::ranges::any_of(program.forms, is_ds) || std::ranges::any_of(program.accesses, may_be_aperture)) return false;
  int one_sided_waits = 0;
  bool follows_flat = false;
  bool is_awaited = true;
  for (Index step = 0; step < code.size(); ++step) {
    if (!code[step].is_known()) continue;
    const Form& form = code.form(step);
    if (form.has(Trait::Flat) && form.has(Trait::Loads)) {
      follows_flat = true;
      is_awaited = false;
    } else if (form.has(Trait::Smem)) {
      follows_flat = false;
    } else if (follows_flat && code.mnemonic(step).starts_with("s_wait")) {
      for (const isa::Wait wait : waits_of(program, form)) {
        if (wait.counter == Counter::Lgkm || wait.counter == Counter::Ds) return false;
        if ((wait.counter == Counter::Vm || wait.counter == Counter::Load) && !std::exchange(is_awaited, true))
          ++one_sided_waits;
      }
    }
  }
  return one_sided_waits > 1;
}

class Classifier {
 public:
  explicit Classifier(const Code& code)
      : program_(code.program()),
        chip_(*program_.target.chip),
        generation_(chip_.generation),
        // gfx7 and gfx8 have no `global_*`, so their `flat_*` is nearly always meant for global memory, and compilers
        // wait on vmcnt alone. A work-group that is split has no LDS.
        is_flat_global_(generation_ <= Generation::Gfx8 || every_descriptor_has(program_, ".amdhsa_tg_split", 1) ||
                        takes_flat_for_global(code)),
        are_samples_apart_(generation_ >= Generation::Gfx12 ||
                           every_descriptor_has(program_, ".amdhsa_memory_ordered", 0)) {}

  /// Nothing for most instructions.
  std::optional<Operation> operation_of(const Form& form) {
    if (form.has(Trait::Valu) && !form.has(Trait::Vinterp)) return std::nullopt;
    form_ = &form;
    mnemonic_ = program_.mnemonic_of(form);
    operation_ = {};
    if (has(Trait::Vmem)) {
      add_vector_memory();
    } else if (has(Trait::Ds)) {
      add_data_share();
    } else if (has(Trait::Smem)) {
      add_scalar_memory();
    } else if (has(Trait::Export)) {
      add_export();
    } else if (has(Trait::LdsDirect)) {
      operation_.queues = {Queue::Parameter};
      operation_.write_order = WriteOrder::Parameter;
    } else if (has(Trait::Vinterp)) {
      if (const std::int64_t count = value(FieldRole::WaitExp); count < 7)
        operation_.waits.set(Counter::Exp, static_cast<int>(count));
    } else if (mnemonic_.starts_with("s_wait")) {
      add_wait();
    } else if (!add_control()) {
      return std::nullopt;
    }
    return std::move(operation_);
  }

 private:
  bool has(Trait trait) const { return form_->has(trait); }
  std::int64_t value(FieldRole role) const { return value_in(program_, *form_, role).value_or(0); }

  bool is_cache_control() const { return !has(Trait::Loads) && !has(Trait::Stores) && !returns_data(program_, *form_); }

  void add_vector_memory() {
    const bool returns = returns_data(program_, *form_);
    const bool is_prefetch = contains(mnemonic_, "_prefetch");
    operation_.fills_lds =
        (has(Trait::LdsDma) || has(Trait::Async) || has(Trait::Tensor)) && contains(mnemonic_, "load");
    operation_.is_plain_load = returns && !has(Trait::Atomic) && value(FieldRole::CachePolicy) == 0;
    operation_.is_visible = !is_prefetch && (!returns || has(Trait::Atomic));
    if (has(Trait::Tensor)) {
      operation_.queues = {Queue::Tensor};
    } else if (has(Trait::Async)) {
      operation_.queues = {operation_.fills_lds ? Queue::AsyncLoad : Queue::AsyncStore};
    } else if (!is_prefetch) {
      add_counted_access(returns);
    }
    if (generation_ == Generation::Gfx6 && has(Trait::Stores) && !has(Trait::LdsDma))
      operation_.queues.push_back(Queue::StoreSource);
    if (generation_ == Generation::Gfx125 && !is_cache_control()) operation_.queues.push_back(Queue::VectorAddress);
  }

  void add_counted_access(bool returns) {
    if (is_cache_control() && (generation_ == Generation::Gfx10 || generation_ == Generation::Gfx11)) {
      operation_.doubtful_counters = {Counter::Vm, Counter::Vs};
      return;
    }
    const bool is_load = returns || operation_.fills_lds || mnemonic_ == "global_inv";
    const WriteOrder kind = kind_of_load();
    Queue queue = is_load || generation_ <= Generation::Gfx9 ? Queue::VectorLoad : Queue::VectorStore;
    if (kind != WriteOrder::Memory && are_samples_apart_) queue = kind == WriteOrder::Bvh ? Queue::Bvh : Queue::Sample;
    if (has(Trait::Flat) && !is_flat_global_) {
      const bool is_early = generation_ == Generation::Gfx9;
      operation_.queues = {is_early ? Queue::FlatMemory : queue, is_early ? Queue::FlatLds : Queue::Lds};
      return;
    }
    operation_.queues = {queue};
    if (generation_ <= Generation::Gfx11) operation_.write_order = kind;
    if (has(Trait::Flat) || has(Trait::LdsDma)) operation_.doubtful_counters = {counter_of(Queue::Lds, generation_)};
  }

  WriteOrder kind_of_load() const {
    if (generation_ <= Generation::Gfx9) return WriteOrder::Memory;
    if (mnemonic_.starts_with("image_bvh")) return WriteOrder::Bvh;
    return starts_with_any(mnemonic_, {"image_sample", "image_gather", "image_get_lod", "image_msaa_load"})
               ? WriteOrder::Sampler
               : WriteOrder::Memory;
  }

  void add_data_share() {
    operation_.is_visible = has(Trait::Stores) || has(Trait::Gws);
    if (has(Trait::Async)) {
      operation_.queues = {Queue::AsyncLoad};
      return;
    }
    if (has(Trait::Gws) || value(FieldRole::Gds) != 0 || mnemonic_ == "ds_ordered_count" ||
        contains(mnemonic_, "_gs_reg")) {
      operation_.queues = {Queue::Gds, Queue::GdsSource};
      return;
    }
    operation_.queues = {Queue::Lds};
    if (generation_ <= Generation::Gfx11) operation_.write_order = WriteOrder::Lds;
    operation_.reads_lds = has(Trait::Loads) && !has(Trait::Stores) && !contains(mnemonic_, "permute");
    operation_.writes_lds = has(Trait::Stores);
    operation_.is_plain_load = !has(Trait::Stores) && returns_data(program_, *form_);
  }

  void add_scalar_memory() {
    if (starts_with_any(mnemonic_, {"s_prefetch", "s_buffer_prefetch", "s_atc_probe"})) {
      operation_.doubtful_counters = {counter_of(Queue::Scalar, generation_)};
      return;
    }
    operation_.queues = {Queue::Scalar};
    if (generation_ == Generation::Gfx125) operation_.queues.push_back(Queue::ScalarAddress);
    operation_.is_visible = has(Trait::Stores) || !returns_data(program_, *form_);
    operation_.is_plain_load = has(Trait::Loads) && !has(Trait::Stores) && value(FieldRole::CachePolicy) == 0;
  }

  void add_export() {
    const int target = (form_->bytes()[0] >> 4) | ((form_->bytes()[1] & 3) << 4);
    const bool is_position = target >= 12 && target <= 16;
    operation_.queues = {target >= 32  ? Queue::ParameterExport
                         : is_position ? Queue::PositionExport
                                       : Queue::ColorExport};
    operation_.is_visible = true;
  }

  void add_wait() {
    if (mnemonic_ == "s_wait_idle") {
      for (size_t index = 0; index < counter_count; ++index) {
        if (isa::counter_limit(chip_, static_cast<Counter>(index)))
          operation_.waits.set(static_cast<Counter>(index), 0);
      }
      return;
    }
    if (mnemonic_ == "s_wait_event" || mnemonic_ == "s_wait_alu" || mnemonic_ == "s_waitcnt_depctr") return;
    operation_.is_wait = true;
    operation_.has_variable_count =
        form_->awaits_address || std::ranges::any_of(program_.accesses_of(*form_), [](const RegisterAccess& access) {
          return access.registers.file != RegisterFile::Null;
        });
    for (const isa::Wait wait : waits_of(program_, *form_)) operation_.waits.set(wait.counter, wait.count);
  }

  /// False if the instruction is nothing to the counters.
  bool add_control() {
    if (starts_with_any(mnemonic_, {"s_sendmsg", "s_get_barrier_state", "s_barrier_signal_isfirst"}))
      operation_.queues = {Queue::Scalar};
    operation_.is_barrier = mnemonic_ == "s_barrier" || mnemonic_.starts_with("s_barrier_signal");
    operation_.settles_scc = mnemonic_ == "s_barrier_wait";
    operation_.is_visible = starts_with_any(mnemonic_, {"s_barrier", "s_sendmsg", "s_trap", "s_wakeup", "s_sethalt"});
    if (generation_ == Generation::Gfx125) {
      // `SIInstrInfo::isXcntDrain` and AMDGPULowerVGPREncoding.cpp.
      operation_.drains_translations =
          operation_.is_visible ||
          starts_with_any(mnemonic_, {"s_branch", "s_cbranch", "s_call", "s_set_pc", "s_swap_pc", "s_add_pc",
                                      "s_getreg", "s_setreg", "s_set_vgpr_msb"});
      if (mnemonic_.starts_with("s_setreg")) operation_.replay = replay_set();
    }
    return !operation_.queues.empty() || operation_.is_visible || operation_.drains_translations;
  }

  Replay replay_set() const {
    constexpr int mode_register = 1;
    constexpr int replay_bit = 25;
    const std::int64_t field = value(FieldRole::Immediate);
    const std::int64_t offset = (field >> 6) & 31;
    const std::int64_t size = ((field >> 11) & 31) + 1;
    if ((field & 63) != mode_register || offset > replay_bit || offset + size <= replay_bit) return Replay::Unchanged;
    return ((value(FieldRole::Literal) >> (replay_bit - offset)) & 1) != 0 ? Replay::On : Replay::OffOrUnknown;
  }

  const Program& program_;
  const isa::Chip& chip_;
  Generation generation_;
  bool is_flat_global_;
  bool are_samples_apart_;
  const Form* form_ = nullptr;
  std::string_view mnemonic_;
  Operation operation_;
};

bool is_held_source(const RegisterAccess& access, Queue queue) {
  if (access.access != Access::Read || access.role == FieldRole::Kept) return false;
  if (queue == Queue::StoreSource) return access.role == FieldRole::Data;
  if (is_translation(queue)) return access.role != FieldRole::None || access.registers.file == RegisterFile::Exec;
  return access.registers.is_vector() || access.registers.file == RegisterFile::Exec;
}

}  // namespace

Operations::Operations(Flow& flow) : flow_(flow), code_(flow.code()), by_form_(flow.program().forms.size()) {
  const Program& program = flow.program();
  for (size_t queue = 0; queue < queue_count; ++queue) {
    counters_[queue] = waits::counter_of(static_cast<Queue>(queue), program.target.generation());
    limits_[queue] = isa::counter_limit(*program.target.chip, counters_[queue]).value_or(1);
  }
  Classifier classifier(code_);
  for (Index form = 0; form < program.forms.size(); ++form) {
    std::optional<Operation> operation = classifier.operation_of(program.forms[form]);
    if (!operation) continue;
    by_form_[form] = operations_.size();
    operations_.push_back(std::move(*operation));
  }
}

std::vector<Register> Operations::held_by(Index step, Queue queue) const {
  std::vector<Register> held;
  const Form& form = code_.form(step);
  const std::string_view mnemonic = code_.mnemonic(step);
  // M0 picks which registers a block load writes.
  if (!holds_sources(queue) && (!returns_data(code_.program(), form) || mnemonic.ends_with("_load_block"))) return held;
  for (const RegisterAccess& access : flow_.accesses(step)) {
    Register registers = access.registers;
    if (registers.file == RegisterFile::Null || registers.file == RegisterFile::Special) continue;
    if (holds_sources(queue) ? !is_held_source(access, queue) : access.access != Access::Write) continue;
    // These take the new and the expected value in one tuple, and return only the first half.
    if (access.access == Access::Write && contains(mnemonic, "cmpswap") &&
        (form.has(Trait::Buffer) || form.has(Trait::Image) || form.has(Trait::Smem)))
      registers.count = std::max(registers.count / 2, 1);
    if (std::ranges::count(held, registers) == 0) held.push_back(registers);
  }
  return held;
}

}  // namespace gfxasm::flow::waits
