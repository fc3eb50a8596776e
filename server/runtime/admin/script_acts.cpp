// An operator's ways into the game's own tables and handlers.
#include <fmt/format.h>

#include "base/unicode.hpp"
#include "runtime/admin/act_context.hpp"
#include "runtime/admin/paging.hpp"
#include "script/json.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/features/tables/rows.hpp"

namespace passerby::runtime::admin {
namespace {

using records::RowQuery;
using script::Literal;

Json json_of(const Literal& value) {
  return Json::parse(script::to_json(value));
}

Literal value_in(const Call& call, const char* argument) {
  std::optional<Literal> value = script::from_json(call[argument].empty() ? "{}" : call[argument]);
  if (!value) throw Refusal("bad_arguments", fmt::format("'{}' must be JSON", argument));
  return std::move(*value);
}

/// As JSON if it is a whole number, a string in quotes or a list, and otherwise as it is.
records::ScriptValue row_key_in(const Call& call) {
  const std::string text = call["row"];
  const std::optional<Literal> value = script::from_json(text);
  const bool is_json = value && (text.starts_with('"') || text.starts_with('[') || value->spelling() == text);
  return sim::rows::key_from(is_json ? *value : text);
}

records::Answer::Rows read_rows(ActContext& context, const RowQuery& wanted) {
  records::Query query;
  *query.mutable_rows() = wanted;
  query.mutable_rows()->set_unix_ms(WallClock::now().time_since_epoch().count());
  records::Answer answer = context.store.answer(query);
  if (answer.rows().must_wait()) throw Refusal("unavailable", "that index is being built; try again");
  return std::move(*answer.mutable_rows());
}

Json list_tables(ActContext& context, const Call& /*call*/) {
  Json tables = Json::array();
  const sim::ContentRef content = context.zones.content();
  for (const auto& [table, indexes] : content->stored_tables) {
    const auto names = indexes | std::views::keys;
    tables.push_back({{"table", table}, {"indexes", std::vector(names.begin(), names.end())}});
  }
  return {{"tables", tables}};
}

Json list_rows(ActContext& context, const Call& call) {
  const sim::ContentRef content = context.zones.content();
  RowQuery query = sim::rows::query_from(*content, RowQuery::KIND_LIST, call["table"],
                                         Literal::Fields{{"after", call["after"]}});
  query.set_limit(limit_of(call));
  Json answer{{"rows", json_of(sim::rows::describe(read_rows(context, query), *content))}};
  if (answer["rows"].size() == query.limit()) answer["next"] = Json(answer["rows"].back()["cursor"]);
  for (Json& row : answer["rows"]) row.erase("cursor");
  return answer;
}

Json show_row(ActContext& context, const Call& call) {
  const sim::ContentRef content = context.zones.content();
  RowQuery query = sim::rows::query_from(*content, RowQuery::KIND_GET, call["table"], Literal::Fields());
  *query.mutable_key() = row_key_in(call);
  const records::Answer::Rows found = read_rows(context, query);
  if (found.rows().empty()) throw Refusal("not_found", "there is no such row");
  return {{"row", json_of(sim::rows::describe(found.rows(0), *content))}};
}

/// `change` fills the step in. A version makes it depend on the row's being as it was read.
template <class Change>
Json change_row(ActContext& context, const Call& call, const char* message, const Change& change) {
  sim::rows::require_table(*context.zones.content(), call["table"]);
  records::Step step;
  step.set_table(call["table"]);
  *step.mutable_key() = row_key_in(call);
  step.set_origin(call.act->name);
  records::Transaction transaction;
  transaction.set_id(context.new_id());
  transaction.set_unix_ms(WallClock::now().time_since_epoch().count());
  if (!call["version"].empty()) {
    const auto version = content::parse_number<std::int64_t>(call["version"], 0, INT64_MAX);
    if (!version) throw Refusal("bad_arguments", "the version must be the row's, or 0 for no row");
    records::Step& condition = *transaction.add_steps() = step;
    *version == 0 ? condition.set_require_absence(true) : condition.set_require(*version);
  }
  change(*transaction.add_steps() = step);
  store::Command command = command_for(call);
  command.answer = as_line(done(message));
  context.store.transact(transaction, command);
  return done(message);
}

Json put_row(ActContext& context, const Call& call) {
  return change_row(context, call, "it is stored", [&](records::Step& step) {
    *step.mutable_put() = sim::rows::fields_from(value_in(call, "json"));
  });
}

Json update_row(ActContext& context, const Call& call) {
  return change_row(context, call, "it is stored", [&](records::Step& step) {
    *step.mutable_update() = sim::rows::fields_from(value_in(call, "json"));
  });
}

Json delete_row(ActContext& context, const Call& call) {
  return change_row(context, call, "there is no such row now; any items of its depositors go back by letter",
                    [](records::Step& step) { step.set_remove(true); });
}

Json call_handler(ActContext& context, const Call& call) {
  records::Order order;
  order.mutable_call()->set_handler(unicode::fold(call["handler"]));
  *order.mutable_call()->mutable_argument() = sim::pack(value_in(call, "json"));
  return context.order(call, std::move(order));
}

}  // namespace

std::vector<Act> script_acts() {
  using enum store::Role;
  using enum Act::Effect;
  using enum Act::Lane;
  return {
      {"tables", {}, gm, looks, slow, "Lists the game's tables, with their indexes", list_tables},
      {"rows",
       {"table"},
       gm,
       pries,
       slow,
       "Lists the rows of a table, or of TABLE.INDEX",
       list_rows,
       nullptr,
       "rows"},
      {"row", {"table", "row"}, gm, pries, slow, "Shows the row that has this key", show_row},
      {"put-row",
       {"table", "row", "json", "[version]"},
       admin,
       stores,
       in_order,
       "Makes a row, or replaces its fields",
       put_row},
      {"update-row",
       {"table", "row", "json", "[version]"},
       admin,
       stores,
       in_order,
       "Changes some of a row's fields",
       update_row},
      {"delete-row",
       {"table", "row", "[version]"},
       admin,
       stores,
       in_order,
       "Deletes a row, and returns its items",
       delete_row},
      {.name = "call",
       .parameters = {"handler", "[json]"},
       .least_role = admin,
       .effect = stores,
       .lane = slow,
       .summary = "Runs a system's .api handler, and shows what it returns",
       .perform = call_handler,
       .has_json_outcome = true},
  };
}

}  // namespace passerby::runtime::admin
