#include "worker/supervised_assembler.h"

#include <algorithm>

#include "base/format.h"
#include "program/bare_words.h"
#include "program/include_search.h"
#include "worker/watchdog.h"

namespace gfxasm::worker {
namespace {

/// Each casualty costs one more run, and a hang also costs its deadline, so a job gets only so many.
class Casualties {
 public:
  /// False if another attempt would be in vain. `time_spent` is that of the attempt that failed.
  bool add(Casualty casualty, std::chrono::milliseconds time_spent) {
    if (casualty.statement == Progress::before_first_statement) return false;
    // Layout can die of one cause after another.
    const auto earlier = std::ranges::find_if(list_, [&](const Casualty& each) {
      return each.statement == casualty.statement &&
             (each.statement != Progress::in_layout || each.message == casualty.message);
    });
    if (earlier != list_.end()) return !std::exchange(earlier->is_final, true);
    cost_ += casualty.kind == FaultKind::Crash ? std::min(1 + static_cast<int>(time_spent.count() / 400), 4) : 5;
    casualty.is_final = cost_ >= 10;
    list_.push_back(std::move(casualty));
    return cost_ < 25;
  }

  const std::vector<Casualty>& list() const { return list_; }

 private:
  std::vector<Casualty> list_;
  int cost_ = 0;
};

class SupervisedAssembler final : public Assembler {
 public:
  explicit SupervisedAssembler(std::string executable) : executable_(std::move(executable)) {
    if (auto started = Process::start(executable_)) process_ = std::move(*started);
  }

  Result<Program> assemble(const AssemblyRequest& request, const Files& files, std::stop_token stop) override {
    Result<Program> program = assemble_once(request, files, stop);
    if (!program || request.options.wants_object || !may_need_older_macros(*program)) return program;
    AssemblyRequest older_request = request;
    older_request.options.keeps_bare_words = true;
    Result<Program> older = assemble_once(older_request, files, stop);
    if (stop.stop_requested()) return older;
    return older ? better_reading(std::move(*program), std::move(*older)) : std::move(*program);
  }

  Result<std::vector<DecodedInstruction>> disassemble(const isa::Target& target,
                                                      std::span<const std::uint8_t> bytes) override {
    if (target.generation() < isa::Generation::Gfx8) return Error{"LLVM has no disassembler for gfx6 and gfx7"};
    DisassemblyJob job{.target = target, .bytes = {bytes.begin(), bytes.end()}};
    std::vector<DecodedInstruction> decoded;
    const Result<Done> outcome = run(MessageKind::Disassemble, job, bytes.size(), nullptr, decoded, {});
    if (outcome) return decoded;
    if (job.casualties.empty()) return outcome.error();
    return Error{
        formatted("these bytes are no code for {}: {} of their words crash LLVM's disassembler, the first at byte {}",
                  target.chip->name, job.casualties.size(), job.casualties[0].statement - 1)};
  }

 private:
  Result<Program> assemble_once(const AssemblyRequest& request, const Files& files, const std::stop_token& stop) {
    IncludeSearch includes(request, files);
    AssemblyJob job{.path = request.file->path(), .text = includes.masked()[0]->text(), .options = request.options};
    Program program;
    AssemblerRecords& records = program;
    const Result<Done> outcome = run(MessageKind::Assemble, job, job.text.size(), &includes, records, stop);
    if (!outcome) return outcome.error();
    program.target = request.options.target;
    program.files = includes.found();
    program.masked_files = includes.masked();
    return program;
  }

  template <typename Job, typename Answer>
  Result<Done> run(MessageKind kind, Job& job, size_t input_bytes, IncludeSearch* includes, Answer& answer,
                   const std::stop_token& stop) {
    Casualties casualties;
    for (int kills_by_others = 0; kills_by_others < 3;) {
      if (!process_) {
        auto started = Process::start(executable_);
        if (!started) return started.error();
        process_ = std::move(*started);
      }
      Watchdog watchdog(*process_, input_bytes, stop);
      Channel& channel = process_->channel();
      channel.set_patience([&] { return watchdog.may_go_on(); });
      if (channel.send(kind, job) && serve_includes(channel, includes, watchdog) && channel.receive(answer))
        return stop.stop_requested() ? Result<Done>(Error{"cancelled"}) : Done{};

      const std::optional<Casualty> casualty = watchdog.post_mortem();
      process_.reset();
      if (stop.stop_requested()) return Error{"cancelled"};
      if (!casualty) {
        ++kills_by_others;
      } else if (casualties.add(*casualty, watchdog.time_spent())) {
        job.casualties = casualties.list();
      } else {
        return Error{casualty->message};
      }
    }
    return Error{"the assembler's process keeps being killed or stopped; the machine may be out of memory"};
  }

  /// Returns true when the result comes next.
  static bool serve_includes(Channel& channel, IncludeSearch* includes, Watchdog& watchdog) {
    MessageKind kind{};
    while (channel.receive(kind)) {
      if (kind == MessageKind::Result) return true;
      IncludeQuery query;
      // A worker that keeps asking never keeps the channel waiting, which is when the watchdog is otherwise asked.
      if (includes == nullptr || !channel.receive(query) || !watchdog.may_go_on()) return false;
      channel.send(MessageKind::IncludeAnswer, includes->find(query));
    }
    return false;
  }

  std::string executable_;
  std::unique_ptr<Process> process_;
};

}  // namespace

std::unique_ptr<Assembler> make_supervised_assembler(std::string executable) {
  return std::make_unique<SupervisedAssembler>(std::move(executable));
}

}  // namespace gfxasm::worker
