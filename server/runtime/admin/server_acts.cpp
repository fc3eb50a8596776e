#include <filesystem>

#include "base/time_text.hpp"
#include "content/numbers.hpp"
#include "runtime/admin/act_context.hpp"
#include "runtime/admin/ledger_lines.hpp"
#include "runtime/admin/paging.hpp"
#include "runtime/build.hpp"
#include "sim/core/interest/notice.hpp"
#include "store/backup.hpp"
#include "store/data_folder.hpp"
#include "store/ledger/audit.hpp"
#include "store/ledger/filters.hpp"

namespace passerby::runtime::admin {
namespace {

Json status_here(ActContext& context, const Call& call) {
  const ServerStatus server = context.status();
  Json zones = Json::array();
  std::size_t players = 0;
  for (const ZoneStatus& zone : server.zones) {
    if (zone.map.empty()) continue;
    players += zone.census.players;
    zones.push_back({{"zone", zone.name},
                     {"map", zone.map},
                     {"tick", zone.census.tick.number},
                     {"players", zone.census.players},
                     {"npcs", zone.census.npcs},
                     {"items", zone.census.items},
                     {"fibers", zone.census.fibers},
                     {"pages", zone.census.pages.count},
                     {"ticks_given_up", zone.ticks_given_up}});
  }
  return {{"status", server.in_a_word()},
          {"build", this_build()},
          {"world", call.by.outranks(store::Role::gm) ? Json(context.world.description()) : Json()},
          {"uptime_s", server.uptime.count()},
          {"players", players},
          {"connections", server.connections.open},
          {"reloads", server.reloads},
          {"reloads_refused", server.reloads_refused},
          {"faults", server.faults},
          {"recording", server.is_recording},
          {"zones", zones}};
}

/// This node's own, with the players, connections and zones of all that answer.
Json show_status(ActContext& context, const Call& call) {
  const std::vector<Share> shares = context.gather(call, std::chrono::seconds(1));
  Json all = shares.front().get();
  if (context.cluster == nullptr) return all;
  all.update({{"players", 0}, {"connections", 0}, {"zones", Json::array()}, {"node", shares.front().node}});
  for (const Share& share : shares) {
    const bool has_answered = share.code.empty();
    all["nodes"].push_back(
        {{"node", share.node}, {"status", has_answered ? share.body["status"] : Json("silent")}});
    if (!has_answered) continue;
    for (const char* sum : {"players", "connections"})
      all[sum] = all[sum].get<std::size_t>() + share.body[sum].get<std::size_t>();
    for (Json zone : share.body["zones"]) {
      zone["node"] = share.node;
      all["zones"].push_back(std::move(zone));
    }
  }
  std::sort(all["zones"].begin(), all["zones"].end(),
            [](const Json& a, const Json& b) { return a["zone"] < b["zone"]; });
  return all;
}

Json require_ready(ActContext& context, const Call& /*call*/) {
  const ServerStatus server = context.status();
  if (!server.is_ready()) throw Refusal("unavailable", std::string("the server is ") + server.in_a_word());
  return done("ready");
}

Json faults_here(ActContext& context, const Call& /*call*/) {
  Json faults = Json::array();
  for (const Log::Fault& fault : context.log.recent_faults())
    faults.push_back({{"time", time_as_text(fault.time)}, {"text", fault.text}});
  return {{"faults", faults}};
}

Json list_faults(ActContext& context, const Call& call) {
  std::vector<Json> faults = context.gather_list(call, "faults");
  std::stable_sort(faults.begin(), faults.end(),
                   [](const Json& a, const Json& b) { return a["time"] > b["time"]; });
  return {{"faults", faults}};
}

/// Through the gateway, which also has those who are between zones.
Json announce_here(ActContext& context, const Call& call) {
  context.gateway.tell_everyone(sim::notice_message(call["text"], "world"));
  return {};
}

Json announce(ActContext& context, const Call& call) {
  std::string message = "announced";
  for (const Share& share : context.gather(call, std::chrono::seconds(3))) {
    if (!share.code.empty())
      message += "\nperhaps not on " + share.node + ": " + share.body.get<std::string>();
  }
  return done(message);
}

Json reload_here(ActContext& context, const Call& /*call*/) {
  const auto promise = std::make_shared<std::promise<Reloader::Result>>();
  std::future<Reloader::Result> future = promise->get_future();
  context.network.post([&context, promise] {
    context.reload([promise](const Reloader::Result& result) { promise->set_value(result); });
  });
  const Reloader::Result result = context.await(std::move(future), std::chrono::minutes(1));
  std::string report;
  for (const std::string& fault : result.faults) report += '\n' + fault;
  if (!result.is_applied) throw Refusal("game_has_errors", result.message + report);
  return done(result.message + report);
}

Json reload_game(ActContext& context, const Call& call) {
  return context.gather_messages(call, std::chrono::minutes(1));
}

Json read_ledger(ActContext& context, const Call& call) {
  const std::string of = call["of"];
  const std::string subject = call["subject"];
  if ((of == "character" || of == "item") && !subject.empty()) {
    const store::LedgerFilter filter =
        of == "item" ? store::lines_of_item(subject) : store::lines_of(context.character(subject));
    return with_page({}, call, context.open_reader()->history(filter, paging_of(call)), describe_line);
  }
  if (!of.empty() && of != "audit")
    throw Refusal("bad_arguments", "the forms are: ledger audit, ledger character NAME, ledger item ITEM");

  const store::Audit books = store::audit(context.open_reader()->books());
  std::string problems;
  for (const std::string& problem : books.problems) problems += '\n' + problem;
  if (!problems.empty()) throw Refusal("books_differ", "the holdings do not match the ledger" + problems);
  return {{"totals", books.totals}, {"message", "the holdings match the ledger"}};
}

Json list_moves(ActContext& context, const Call& call) {
  if (call["of"] != "character" && call["of"] != "item")
    throw Refusal("bad_arguments", "the forms are: moves character NAME, moves item ITEM");
  const store::LedgerFilter filter = call["of"] == "item"
                                         ? store::lines_of_item(call["subject"])
                                         : store::lines_of(context.character(call["subject"]));
  store::Paging paging = paging_of(call);
  paging.is_newest_first = true;
  const auto reader = context.open_reader();
  std::map<std::string, Json> names;
  const auto name_of = [&](const std::string& holder) -> const Json& {
    const auto [known, is_new] = names.try_emplace(holder);
    const auto id = content::parse_number<std::uint64_t>(holder.substr(holder.find('/') + 1), 1, INT64_MAX);
    if (!is_new || !id || holder != records::holder::character(*id)) return known->second;
    if (const std::optional<std::string> name = reader->name_of(CharacterId{*id})) known->second = *name;
    return known->second;
  };
  return with_page({}, call, reader->history(filter, paging), [&](const records::LedgerLine& line) {
    Json row = describe_line(line);
    row.update({{"from_name", name_of(line.from())}, {"to_name", name_of(line.to())}});
    return row;
  });
}

Json make_backup(ActContext& context, const Call& /*call*/) {
  const std::filesystem::path file =
      std::filesystem::absolute(context.world.data_folder).lexically_normal() / "backups" /
      ("world-" + time_for_file_name(std::chrono::system_clock::now()) + ".db");
  store::back_up(context.world, file, context.is_stopping);
  return {{"file", file.string()}, {"bytes", std::filesystem::file_size(file)}};
}

Json read_audit_log(ActContext& context, const Call& call) {
  const auto count =
      content::parse_number<std::size_t>(call["count"].empty() ? "20" : call["count"], 1, 10'000);
  if (!count) throw Refusal("bad_arguments", "the count must be from 1 to 10000");
  const auto before = content::parse_number<std::int64_t>(call["before"], 0, INT64_MAX);
  if (!before && !call["before"].empty())
    throw Refusal("bad_arguments", "'before' must be the 'earlier' of another answer");
  return context.audit_log.last(*count, before.value_or(INT64_MAX));
}

}  // namespace

std::vector<Act> server_acts() {
  using enum store::Role;
  using enum Act::Effect;
  using enum Act::Lane;
  return {
      {"status",
       {},
       moderator,
       looks,
       instant,
       "Shows how the server and its zones are doing",
       show_status,
       status_here},
      {"ready", {}, moderator, looks, instant, "Fails unless players can log in", require_ready},
      {"faults", {}, gm, looks, instant, "Shows the game's latest faults", list_faults, faults_here},
      {"announce", {"text..."}, moderator, changes, in_order, "Tells every player", announce, announce_here},
      {"reload",
       {},
       admin,
       changes,
       slow,
       "Loads the game and the certificate again, and says how that went",
       reload_game,
       reload_here},
      {"ledger",
       {"[of]", "[subject...]"},
       gm,
       pries,
       slow,
       "Checks the books, or lists the moves of a `character` or an `item`",
       read_ledger,
       nullptr,
       "lines"},
      {"moves",
       {"of", "subject..."},
       gm,
       pries,
       slow,
       "Lists the moves of a `character` or an `item`, newest first",
       list_moves,
       nullptr,
       "lines"},
      {"backup",
       {},
       admin,
       changes,
       slow,
       "Copies the world to a new file in the data folder's backups/, and verifies that",
       make_backup},
      {"audit",
       {"[count]", "[before]"},
       admin,
       looks,
       slow,
       "Shows the end of the audit log",
       read_audit_log},
  };
}

}  // namespace passerby::runtime::admin
