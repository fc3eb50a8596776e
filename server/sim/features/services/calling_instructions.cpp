#include "base/unicode.hpp"
#include "script/json.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/inquiries.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/services/http_calls.hpp"
#include "sim/features/tables/operands.hpp"
#include "sim/features/tables/transactions.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

constexpr const char* unsafe_value =
    "a segment of the path is empty, '.' or '..', or a header has a control character";

/// From a service at `first`, and a path after it.
std::optional<records::HttpCall> call_to(Run& run, const Call& call, std::size_t first,
                                         const script::Literal& options) {
  constexpr std::size_t longest_head = 8192;
  if (call.value(first + 1).type() == script::Type::text && !call.is_constant(first + 1))
    throw Fault(
        R"(a path with values in it is a list, such as ["users", name], so that each stays one segment)");
  std::optional<std::string> target = target_of(literal_at(run, call, first + 1));
  records::HttpCall made;
  made.mutable_service()->assign(run.as_name(call.value(first)).view());
  made.set_target(target.value_or(""));
  const bool is_safe = apply_options(options, made) && target;
  run.weigh(10 * Run::heavy + 16 * made.ByteSizeLong());
  if (made.ByteSizeLong() - made.json().size() > longest_head)
    throw Fault("a path with its query and headers may have {} bytes at most", longest_head);
  return is_safe ? std::optional(std::move(made)) : std::nullopt;
}

script::Literal options_at(Run& run, const Call& call, std::size_t index) {
  return index < call.size() ? literal_at(run, call, index) : script::Literal::Fields();
}

struct Calling {
  Inquiries& inquiries;
  Transactions& transactions;

  Outcome http_request(Run& run, Call& call) const {
    if (!call.resumed()) {
      std::optional<records::HttpCall> made = call_to(run, call, 1, options_at(run, call, 3));
      if (!made) return Outcome::fail(unsafe_value);
      records::Query query;
      *query.mutable_http() = std::move(*made);
      return inquiries.ask(run, std::move(query));
    }
    const records::Answer answer = inquiries.take_answer(run);
    if (!answer.has_http()) return Outcome::fail("the service gave no answer; the log says why");
    const std::string& bytes = answer.http().body();
    run.weigh(12 * bytes.size());
    script::Literal::Fields result{
        {"status", std::int64_t{answer.http().status()}},
        {"body", script::from_json(bytes).value_or(unicode::is_valid(bytes) ? bytes : "")}};
    call.put(0, run.make_value(result));
    return Outcome::next();
  }

  Outcome webhook(Run& run, Call& call) const {
    script::Literal options = options_at(run, call, 3);
    if (auto* fields = std::get_if<script::Literal::Fields>(&options))
      (*fields)["body"] = literal_at(run, call, 2);
    std::optional<records::HttpCall> made = call_to(run, call, 0, options);
    if (!made) throw Fault("{}", unsafe_value);
    records::Step step;
    *step.mutable_webhook() = std::move(*made);
    transactions.add(run, call, std::move(step));
    return Outcome::next();
  }
};

}  // namespace

void add_api_calls(Blueprint& blueprint);

void add_services(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Calling>();
  set.begin_topic("Services");
  set.add({.name = "http_request",
           .parameters = {output("answer"), name_of(category::service), input("path"),
                          options_among("body booleans decimals headers method query")},
           .can_fail = true,
           .waits = true,
           .gives_records = true,
           .summary = "[Calls a service](services.md#requests), and gives the `status` and `body` of its "
                      "answer. It fails if none comes.",
           .example = R"(http_request l, "shop", ["users", player.name]; iffail no)",
           .function = builtin<&Calling::http_request>});
  set.add({.name = "webhook",
           .parameters = {name_of(category::service), input("path"), input("body"),
                          options_among("booleans decimals headers method query")},
           .summary = "A step of the run's transaction: once that is stored, [the body is "
                      "posted](services.md#webhooks) until the service takes it.",
           .example = R"(webhook "shop", "events", {joined: player.name})",
           .function = builtin<&Calling::webhook>});
  add_api_calls(blueprint);
}

}  // namespace passerby::sim
