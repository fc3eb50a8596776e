#include "base/names.hpp"
#include "base/time_text.hpp"
#include "runtime/admin/enforcement.hpp"
#include "runtime/admin/ledger_lines.hpp"
#include "runtime/admin/paging.hpp"
#include "store/ledger/filters.hpp"

namespace passerby::runtime::admin {
namespace {

using store::Clearance;

/// Stores the change together with the call's key, and then puts it in force. `change` gives the answer.
Json amend(ActContext& context, const Call& call, const std::function<std::string(Clearance&)>& change) {
  store::Command command = command_for(call);
  context.store.amend_clearance(
      subordinate(context, call),
      [&](Clearance& clearance) { command.answer = as_line(done(change(clearance))); }, &command);
  enforce(context, call);
  return Json::parse(command.answer);
}

std::chrono::sys_seconds end_of(const std::string& duration) {
  if (duration.empty() || duration == "forever") return Clearance::for_ever;
  const std::optional<std::chrono::seconds> span = parse_span(duration);
  if (!span)
    throw Refusal(
        "bad_arguments",
        "'" + duration + "' is no duration, such as 30m, 12h, 7d or forever; a reason comes after one");
  return std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now()) + *span;
}

Json kick_here(ActContext& context, const Call& call) {
  const Phrase message = with_reason(phrase("A game master has disconnected you."), call["reason"]);
  return context.dismiss(subordinate(context, call), "kicked", message);
}

Json kick(ActContext& context, const Call& call) {
  const std::vector<Share> shares = context.gather(call, std::chrono::seconds(3));
  if (std::ranges::any_of(shares, [](const Share& share) { return share.body == true; }))
    return done("kicked");
  for (const Share& share : shares) std::ignore = share.get();
  throw Refusal("not_online", "they are not online");
}

Json ban(ActContext& context, const Call& call) {
  const std::chrono::sys_seconds until = end_of(call["duration"]);
  return amend(context, call, [&](Clearance& clearance) {
    clearance.banned_until = until;
    clearance.ban_reason = call["reason"];
    return "banned " + how_long(until);
  });
}

Json mute(ActContext& context, const Call& call) {
  const std::chrono::sys_seconds until = end_of(call["duration"]);
  return amend(context, call, [&](Clearance& clearance) {
    clearance.muted_until = until;
    return "muted " + how_long(until);
  });
}

template <std::chrono::sys_seconds Clearance::* Until>
Json lift(ActContext& context, const Call& call) {
  return amend(context, call, [](Clearance& clearance) {
    return is_in_force(std::exchange(clearance.*Until, {})) ? "lifted" : "there was none to lift";
  });
}

Json set_role(ActContext& context, const Call& call) {
  const auto* const name = std::ranges::find(store::role_names, call["role"]);
  if (name == store::role_names.end())
    throw Refusal("bad_arguments", "the roles are player, moderator, gm and admin");
  const auto role = static_cast<store::Role>(name - store::role_names.begin());
  if (!call.by.outranks(role)) throw Refusal("not_allowed", "you can give only a role below your own");
  return amend(context, call, [&](Clearance& clearance) {
    clearance.role = role;
    return std::string("their role is ") + *name;
  });
}

Json describe_clearance(const Clearance& clearance) {
  Json out{{"role", store::role_names[raw(clearance.role)]}};
  if (is_in_force(clearance.banned_until))
    out.update({{"banned", how_long(clearance.banned_until)}, {"reason", clearance.ban_reason}});
  if (is_in_force(clearance.muted_until)) out["muted"] = how_long(clearance.muted_until);
  return out;
}

Json list_clearances(ActContext& context, const Call& call) {
  return with_page({}, call, context.open_reader()->clearances_in_force(paging_of(call)),
                   [](const store::NamedClearance& each) {
                     Json row{{"name", each.name}};
                     row.update(describe_clearance(each.clearance));
                     return row;
                   });
}

Json search_players(ActContext& context, const Call& call) {
  const std::uint32_t limit = limit_of(call);
  const std::vector<store::ListedCharacter> found =
      context.open_reader()->search_characters(name_key(call["part"]), call["after"], limit + 1);
  Json answer{{"players", Json::array()}};
  for (const store::ListedCharacter& each : found | std::views::take(limit)) {
    answer["players"].push_back({{"name", each.name.shown},
                                 {"account", raw(each.account)},
                                 {"online", each.is_online},
                                 {"role", store::role_names[raw(each.clearance.role)]},
                                 {"banned", is_in_force(each.clearance.banned_until)},
                                 {"muted", is_in_force(each.clearance.muted_until)}});
  }
  if (found.size() > limit) answer["next"] = found[limit - 1].name.key;
  return answer;
}

Json describe_account(store::Store& reader, const store::Account& account) {
  Json out{{"account", raw(account.id)}, {"subject", account.subject}};
  out.update(describe_clearance(reader.clearance(account.id)));
  out["sessions"] = Json::array();
  for (const store::Session& session : reader.sessions(account.id))
    out["sessions"].push_back(
        {{"start", time_as_text(session.start)}, {"expiry", time_as_text(session.expiry)}});
  for (const store::CharacterName& each : account.characters) {
    records::Query query;
    query.set_character(raw(each.id));
    records::Answer loaded = reader.answer(query);
    records::Character& character = *loaded.mutable_character();
    out["shared"] = to_json(character.shared());
    character.clear_shared();
    Json described = to_json(character);
    for (const records::Letter& letter : reader.letters_for(each.id))
      described["letters"].push_back(to_json(letter));
    if (loaded.has_guild()) described["guild"] = loaded.guild().name();
    out["characters"].push_back(std::move(described));
  }
  return out;
}

/// Later pages have only more of the ledger.
Json export_account(ActContext& context, const Call& call) {
  const store::Paging paging = paging_of(call);
  const std::unique_ptr<store::Store> reader = context.open_reader();
  const store::Account account = reader->account(context.character(call["name"]).account);
  store::LedgerFilter filter{.holders = {records::holder::bank(raw(account.id))}};
  for (const store::CharacterName& each : account.characters)
    filter.holders.push_back(records::holder::character(raw(each.id)));
  return with_page(paging.after == 0 ? describe_account(*reader, account) : Json(), call,
                   reader->history(filter, paging), describe_line);
}

Json delete_account(ActContext& context, const Call& call) {
  const AccountId account = subordinate(context, call);
  const auto names_of = [](const store::Account& stored) {
    std::string names;
    for (const store::CharacterName& each : stored.characters)
      names += (names.empty() ? "" : ", ") + each.name.shown;
    return names;
  };
  if (call["confirm"] != "confirm")
    throw Refusal("unconfirmed", "this deletes " + names_of(context.store.account(account)) +
                                     " and all that they own, for good; add the word `confirm`");

  // The ban keeps them out from now on, and the realm refuses until they have left.
  const auto shut_out = [](Clearance& clearance) {
    clearance.banned_until = Clearance::for_ever;
    clearance.ban_reason = "the account is being deleted";
  };
  context.store.amend_clearance(account, shut_out, nullptr);
  enforce(context, call);

  const store::Account stored = context.store.account(account);
  records::Order order;
  order.mutable_erase()->set_account(raw(account));
  for (const store::CharacterName& each : stored.characters)
    order.mutable_erase()->add_characters(raw(each.id));
  return context.order(call, std::move(order), "deleted " + names_of(stored));
}

}  // namespace

std::vector<Act> account_acts() {
  using enum store::Role;
  using enum Act::Effect;
  using enum Act::Lane;
  return {
      {"kick",
       {"name", "[reason...]"},
       moderator,
       changes,
       in_order,
       "Disconnects a player",
       kick,
       kick_here},
      {"ban",
       {"name", "[duration]", "[reason...]"},
       moderator,
       stores,
       in_order,
       "Keeps an account out, for a time such as 7d, or forever",
       ban,
       enforce_here},
      {"unban",
       {"name"},
       moderator,
       stores,
       in_order,
       "Lifts a ban",
       lift<&Clearance::banned_until>,
       enforce_here},
      {"mute",
       {"name", "[duration]"},
       moderator,
       stores,
       in_order,
       "Stops an account's chat and mail",
       mute,
       enforce_here},
      {"unmute",
       {"name"},
       moderator,
       stores,
       in_order,
       "Lifts that",
       lift<&Clearance::muted_until>,
       enforce_here},
      {"role",
       {"name", "role"},
       admin,
       stores,
       in_order,
       "Makes an account a player, moderator, gm or admin",
       set_role,
       enforce_here},
      {"players",
       {"[part...]"},
       moderator,
       looks,
       slow,
       "Lists the characters whose name has that in it, online or not",
       search_players,
       nullptr,
       "players"},
      {"clearances",
       {},
       moderator,
       looks,
       slow,
       "Lists who has a role, a ban or a mute",
       list_clearances,
       nullptr,
       "accounts"},
      {"export",
       {"name"},
       admin,
       pries,
       slow,
       "Gives all that is stored about an account, but its password's hash",
       export_account,
       nullptr,
       "ledger"},
      {"delete",
       {"name", "[confirm]"},
       admin,
       stores,
       slow,
       "Deletes an account and all its characters",
       delete_account,
       enforce_here},
  };
}

}  // namespace passerby::runtime::admin
