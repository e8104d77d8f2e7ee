// The commands that tell about the cursor's line: inspect, probe and explain.
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "ide/bit_drawing.h"
#include "ide/cursor_line.h"
#include "ide/explanation.h"
#include "ide/field_views.h"
#include "isa/encoding.h"
#include "lsp/features.h"

namespace gfxasm::lsp {
namespace {

constexpr size_t default_drawing_width = 80;

Json json_of(const BitDrawing& drawing) {
  Json highlights = Json::array();
  for (const auto& [line, range, field] : drawing.highlights)
    highlights.push_back({{"line", line}, {"start", range.begin}, {"end", range.end}, {"field", field}});
  return {{"lines", drawing.lines}, {"highlights", std::move(highlights)}};
}

Json inspected_fields(const Inspection& inspection, const Protocol& protocol, const SourceFile& file) {
  Json fields = Json::array();
  for (const auto& [field, use, sources] : inspection.fields) {
    Json bits = Json::array();
    for (const isa::BitRun run : field.bits) bits.push_back({run.high, run.low});
    Json ranges = Json::array();
    for (const TextRange source : sources) ranges.push_back(protocol.range(file, source));
    fields.push_back({{"name", field.name},
                      {"kind", name_of(use)},
                      {"bits", std::move(bits)},
                      {"value", field.value},
                      {"valueText", value_text(field)},
                      {"binary", binary_text(inspection.instruction.bytes, field.bits)},
                      {"meaning", field.meaning},
                      {"ranges", std::move(ranges)}});
  }
  return fields;
}

void inspect_command(Server& server, const Json& argument, const Reply& reply) {
  const auto count_in = [&](const char* key, size_t otherwise) -> size_t {
    if (argument.value(key, Json()).is_null()) return otherwise;
    return static_cast<size_t>(std::clamp(argument[key].get<double>(), 0.0, 1e9));
  };
  const auto query = [&server, expansion = count_in("expansion", 0), width = count_in("width", default_drawing_width)](
                         Snapshot& snapshot, const Cursor& cursor) -> Json {
    const std::optional<Inspection> inspection = inspect_line(snapshot, cursor, expansion);
    if (!inspection) return nullptr;
    const EncodedInstruction& instruction = inspection->instruction;
    const std::string words = hex_words(instruction.bytes);
    return {{"target", instruction.target.id()},
            {"wave", instruction.target.wave_size},
            {"text", instruction.canonical},
            {"range", server.protocol.range(*cursor.file, inspection->statement)},
            {"encoding", isa::encoding_name(instruction.target, instruction.bytes)},
            {"bytes", hex_bytes(instruction.bytes)},
            {"words", split(words, " ")},
            {"expansion", inspection->expansion},
            {"expansionCount", inspection->expansion_count},
            {"notes", inspection->notes},
            {"fields", inspected_fields(*inspection, server.protocol, *cursor.file)},
            {"drawing", json_of(draw_bits(*inspection, width))}};
  };
  server.answer_at_cursor(argument, reply, query);
}

Json probe_answer(const std::string& line, const std::vector<ProbeAnswer>& answers) {
  Page page{{CodeBlock{{line}}}};
  page.append(page_of(answers));
  Json json{{"line", line}, {"markdown", to_markdown(page)}, {"accepted", Json::array()}, {"rejected", Json::array()}};
  for (const ProbeAnswer& answer : answers) {
    Json& entry = json[answer.is_accepted() ? "accepted" : "rejected"].emplace_back(
        Json{{"target", answer.target.id()}, {"wave", answer.target.wave_size}});
    if (answer.is_accepted()) {
      entry["bytes"] = hex_bytes(answer.bytes);
    } else {
      entry["message"] = answer.refusal;
    }
  }
  return json;
}

void probe_command(Server& server, const Json& argument, const Reply& reply) {
  const auto task = [&server, reply, position = argument.at("position")](Snapshot& snapshot, const SourcePtr& file) {
    const auto request = probe_request_on_line(snapshot, {file, server.protocol.offset_of(*file, position)});
    if (!request) return reply(nullptr);
    server.work_with_assembler(reply, [request](const CheckContext& context) -> Answerer {
      return [line = request->line, answers = probe(*request, context.assembler, context.stop)](const Reply& awaiting) {
        if (!answers) return awaiting.fail(ErrorCode::RequestFailed, answers.error().message);
        awaiting(probe_answer(line, *answers));
      };
    });
  };
  server.when_checked(argument, reply, task);
}

Json json_of(const NamedPage& named) {
  return {{"name", named.name}, {"markdown", to_markdown(named.page)}};
}

void explain_command(Server& server, const Json& argument, const Reply& reply) {
  if (argument.value("name", Json()).is_null()) {
    return server.answer_at_cursor(argument, reply, [](Snapshot& snapshot, const Cursor& cursor) {
      const std::optional<NamedPage> named = explain_at(snapshot, cursor);
      return named ? json_of(*named) : Json();
    });
  }
  const auto answer = [reply, name = argument["name"].get<std::string>()](const std::optional<isa::Target>& target) {
    const Result<NamedPage> named = explain_name(trimmed(name), target);
    if (!named) return reply.fail(ErrorCode::RequestFailed, named.error().message);
    reply(json_of(*named));
  };
  if (server.workspace.find(argument.value("/textDocument/uri"_json_pointer, "")) == nullptr)
    return answer(std::nullopt);
  server.when_checked(
      argument, reply, [answer](Snapshot& snapshot, const SourcePtr&) { answer(snapshot.analysis().target); },
      IfOvertaken::Answer);
}

}  // namespace

void add_line_commands(Server& server) {
  server.add_command("gfxasm.inspect", std::bind_front(inspect_command, std::ref(server)));
  server.add_command("gfxasm.probe", std::bind_front(probe_command, std::ref(server)));
  server.add_command("gfxasm.explain", std::bind_front(explain_command, std::ref(server)));
}

}  // namespace gfxasm::lsp
