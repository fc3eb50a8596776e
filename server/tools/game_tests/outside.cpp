// What a test can do in the place of the store's readers, of a service, and of the API's callers.
#include <fmt/format.h>

#include "base/unicode.hpp"
#include "script/json.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/services/http_calls.hpp"
#include "sim/features/tables/operands.hpp"
#include "sim/language.hpp"
#include "tools/game_tests/test_language.hpp"

namespace passerby::tools {
namespace {

using namespace script::parameter;
using script::Call;
using script::Fault;
using script::Literal;
using script::Outcome;

/// It waits a tick first, for what the test itself has written.
template <records::RowQuery::Kind Kind>
Outcome read_rows(TestRun& run, Call& call) {
  if (std::exchange(run.stage.waited.count, 1) == 0) return Outcome::retry();
  records::Query query = sim::row_query(run, call, Kind);
  query.mutable_rows()->set_unix_ms(run.stage.sandbox.clock().time_since_epoch().count());
  const records::Answer answer = run.stage.sandbox.store().answer(query);
  return answer.rows().must_wait() ? Outcome::retry() : sim::give_rows(run, call, Kind, answer.rows());
}

Outcome predate(TestRun& run, Call& call) {
  auto& done = *run.player().record->mutable_migrations();
  const auto migration = std::find(done.begin(), done.end(), unicode::fold(call.text(0).view()));
  if (migration == done.end()) throw Fault("the player has had no such migration");
  done.erase(migration);
  return Outcome::next();
}

std::string path_in(const Call& call) {
  return sim::target_of(call.value(1).to_literal()).value_or("");
}

Outcome stub_http(TestRun& run, Call& call) {
  records::Answer::Http& stub = run.stage.stubs[{std::string(call.text(0).view()), path_in(call)}];
  stub.set_status(static_cast<std::uint32_t>(call.integer(2)));
  stub.set_body(call.size() > 3 ? script::to_json(call.value(3).to_literal()) : "");
  return Outcome::next();
}

Outcome expect_call(TestRun& run, const Call& call, std::deque<records::HttpCall>& sent) {
  const std::string body = call.size() > 2 ? script::to_json(call.value(2).to_literal()) : "";
  const auto found = std::ranges::find_if(sent, [&](const records::HttpCall& each) {
    return each.service() == call.text(0).view() &&
           each.target().substr(0, each.target().find('?')) == path_in(call) &&
           (body.empty() || each.json() == body);
  });
  if (found == sent.end())
    return run.keep_waiting(
        fmt::format("expected {} {}, and the last was {}", path_in(call), body,
                    sent.empty() ? "none" : sent.back().target() + ' ' + sent.back().json()));
  sent.erase(found);
  return Outcome::next();
}

Outcome expect_request(TestRun& run, Call& call) {
  return expect_call(run, call, run.stage.requests);
}

Outcome expect_webhook(TestRun& run, Call& call) {
  constexpr std::size_t at_once = 1000;
  store::Store& store = run.stage.sandbox.store();
  for (const store::Webhook& each : store.take_webhooks(std::string(call.text(0).view()), at_once, {})) {
    run.stage.webhooks.push_back(each.call);
    store.settle_webhook(each, std::nullopt);
  }
  return expect_call(run, call, run.stage.webhooks);
}

Outcome call_api(TestRun& run, Call& call) {
  std::optional<records::OrderOutcome>& outcome = run.stage.outcome;
  if (!call.resumed()) {
    records::Order order;
    order.mutable_call()->set_handler(unicode::fold(call.text(1).view()));
    *order.mutable_call()->mutable_argument() =
        sim::pack(call.size() > 2 ? call.value(2).to_literal() : Literal::Fields());
    run.stage.sandbox.order(std::move(order));
    outcome.reset();
  }
  if (!outcome) return Outcome::await();
  if (outcome->code() == "refused") return Outcome::fail("the handler refused");
  const std::optional<Literal> answer = script::from_json(outcome->message());
  if (!outcome->code().empty() || !answer || answer->field("result") == nullptr)
    throw Fault("{}", outcome->message());
  call.put(0, run.make_value(*answer->field("result")));
  return Outcome::next();
}

}  // namespace

void add_outside_instructions(script::InstructionSet& set) {
  const script::Parameter service = name_of(sim::category::service);
  const TestTopic add(set, "In tests: tables and services", TestTopic::Time::stands);
  const auto add_reading = [&](script::Descriptor descriptor) {
    descriptor.can_fail = descriptor.gives_records = true;
    set.add(std::move(descriptor));
  };
  using Query = records::RowQuery;
  const auto add_like_scripts = [&](const char* name, script::BuiltinFunction function, const char* example) {
    script::Descriptor descriptor = sim::language().instructions()[*sim::language().find(name)];
    descriptor.summary = "As in a script.";
    descriptor.example = example;
    descriptor.function = function;
    descriptor.waits = false;
    set.add(std::move(descriptor));
  };
  add_like_scripts("get_row", test_builtin<read_rows<Query::KIND_GET>>,
                   R"(put_row "scores", 1, {points: 7}; get_row l, "scores", 1; expect l.points, 7)");
  add_like_scripts("list_rows", test_builtin<read_rows<Query::KIND_LIST>>,
                   R"(list_rows l, "scores"; expect l, [])");
  add_like_scripts("count_rows", test_builtin<read_rows<Query::KIND_COUNT>>,
                   R"(put_row "scores", 1, {points: 7}; count_rows n, "scores.best"; expect n, 1)");
  add_like_scripts("rank_row", test_builtin<read_rows<Query::KIND_RANK>>,
                   R"(put_row "scores", 5, {points: 7}; rank_row n, "scores.best", 5; expect n, 1)");
  add("predate", {string("migration")}, test_builtin<predate>,
      "Makes the player older than that [migration](renames.md#migrations), so that their next login runs "
      "it.",
      R"(predate "refund"; logout; login "Tester"; expect_item "gold", 50)");
  add_reading(
      {.name = "call_api",
       .parameters = {output("answer"), string("handler"), optional(input("value"))},
       .summary = "Calls an `.api` handler, and waits for what it returns. It fails if that is `failure`.",
       .example = R"(call_api l, "echo", {n: 1}; expect l.n, 1)",
       .function = test_builtin<call_api>});
  add("stub_http", {service, input("path"), number("status"), optional(input("body"))},
      test_builtin<stub_http>, "Sets what a service answers for a path. A request for any other fails.",
      R"(stub_http "shop", "stock", 200, {swords: 3})");
  add("expect_request", {service, input("path"), optional(input("body"))}, test_builtin<expect_request>,
      "A script has made that request.", R"(call_api l, "echo"; expect_request "shop", "stock")");
  add("expect_webhook", {service, input("path"), optional(input("body"))}, test_builtin<expect_webhook>,
      "That webhook is stored.", R"(webhook "shop", "events", [1]; expect_webhook "shop", "events", [1])");
}

}  // namespace passerby::tools
