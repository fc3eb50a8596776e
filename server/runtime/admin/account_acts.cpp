#include "base/time_text.hpp"
#include "runtime/admin/ledger_lines.hpp"
#include "runtime/admin/reach.hpp"
#include "store/ledger/filters.hpp"

namespace passerby::runtime::admin {
namespace {

using store::Clearance;

/// The account of the character that the call names. Throws `Refusal` unless the caller outranks it.
AccountId subordinate(Reach& reach, const Call& call) {
  const AccountId account = reach.character(call["name"]).account;
  if (!call.by.outranks(reach.store.clearances()[account].role))
    throw Refusal("not_allowed", "their role is not below yours");
  return account;
}

Json enforce_here(Reach& reach, const Call& /*call*/) {
  reach.gateway.enforce_clearances(reach.store);
  // Once the gates have answered this, they have acted on that.
  reach.ask_every_gate([](Gate&) { return true; });
  return {};
}

/// Stores the change, and then puts it in force. A node that does not answer reads it by itself soon.
template <class Change>
void amend(Reach& reach, const Call& call, AccountId account, const Change& change) {
  reach.store.amend_clearance(account, change, nullptr);
  reach.gather(call, std::chrono::seconds(2));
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

Json kick_here(Reach& reach, const Call& call) {
  const std::string message =
      "you were disconnected by a game master" + (call["reason"].empty() ? "" : ": " + call["reason"]);
  return reach.dismiss(subordinate(reach, call), "kicked", message);
}

Json kick(Reach& reach, const Call& call) {
  const std::vector<Share> shares = reach.gather(call, std::chrono::seconds(3));
  if (std::ranges::any_of(shares, [](const Share& share) { return share.body == true; }))
    return done("kicked");
  for (const Share& share : shares) std::ignore = share.get();
  throw Refusal("not_online", "they are not online");
}

Json ban(Reach& reach, const Call& call) {
  const std::chrono::sys_seconds until = end_of(call["duration"]);
  amend(reach, call, subordinate(reach, call), [&](Clearance& clearance) {
    clearance.banned_until = until;
    clearance.ban_reason = call["reason"];
  });
  return done("banned " + how_long(until));
}

Json mute(Reach& reach, const Call& call) {
  const std::chrono::sys_seconds until = end_of(call["duration"]);
  amend(reach, call, subordinate(reach, call), [&](Clearance& clearance) { clearance.muted_until = until; });
  return done("muted " + how_long(until));
}

template <std::chrono::sys_seconds Clearance::* Until>
Json lift(Reach& reach, const Call& call) {
  bool was_in_force = false;
  amend(reach, call, subordinate(reach, call),
        [&](Clearance& clearance) { was_in_force = is_in_force(std::exchange(clearance.*Until, {})); });
  return done(was_in_force ? "lifted" : "there was none to lift");
}

Json set_role(Reach& reach, const Call& call) {
  const auto* const name = std::ranges::find(store::role_names, call["role"]);
  if (name == store::role_names.end())
    throw Refusal("bad_arguments", "the roles are player, moderator, gm and admin");
  const auto role = static_cast<store::Role>(name - store::role_names.begin());
  if (!call.by.outranks(role)) throw Refusal("not_allowed", "you can give only a role below your own");
  amend(reach, call, subordinate(reach, call), [&](Clearance& clearance) { clearance.role = role; });
  return done(std::string("their role is ") + *name);
}

Json describe_clearance(const Clearance& clearance) {
  Json out{{"role", store::role_names[raw(clearance.role)]}};
  if (is_in_force(clearance.banned_until))
    out.update({{"banned", how_long(clearance.banned_until)}, {"reason", clearance.ban_reason}});
  if (is_in_force(clearance.muted_until)) out["muted"] = how_long(clearance.muted_until);
  return out;
}

Json list_clearances(Reach& reach, const Call& /*call*/) {
  Json rows = Json::array();
  for (const auto& [account, clearance] : reach.store.clearances()) {
    if (clearance.role == store::Role::player &&
        !is_in_force(std::max(clearance.banned_until, clearance.muted_until)))
      continue;
    rows.push_back({{"name", reach.store.account(account).characters.front().name.shown}});
    rows.back().update(describe_clearance(clearance));
  }
  return {{"accounts", rows}};
}

/// Their guild and the letters that wait for them, which the realm keeps.
void add_realms_share(const std::vector<records::Entry>& entries, CharacterId character, Json& out) {
  for (const records::Entry& entry : entries) {
    if (entry.has_letter() && entry.letter().to() == raw(character))
      out["letters"].push_back(to_json(entry.letter()));
    for (const records::Guild::Member& member : entry.guild().members()) {
      if (member.character() == raw(character)) out["guild"] = entry.guild().name();
    }
  }
}

Json export_account(Reach& reach, const Call& call) {
  const std::unique_ptr<store::Store> reader = reach.open_reader();
  const store::Account account = reader->account(reach.character(call["name"]).account);
  Json out{{"account", raw(account.id)}, {"subject", account.subject}};
  out.update(describe_clearance(reader->clearances()[account.id]));

  const std::vector<records::Entry> of_realm = reader->entries(records::address::realm);
  store::LedgerFilter filter{.holders = {records::holder::bank(raw(account.id))}};
  for (const store::CharacterName& each : account.characters) {
    records::Character character = reader->load(each.id);
    out["shared"] = to_json(character.shared());
    character.clear_shared();
    out["characters"].push_back(to_json(character));
    add_realms_share(of_realm, each.id, out["characters"].back());
    filter.holders.push_back(records::holder::character(raw(each.id)));
  }
  out["ledger"] = describe_lines(reader->history(filter));
  return out;
}

Json delete_account(Reach& reach, const Call& call) {
  const AccountId account = subordinate(reach, call);
  const auto names_of = [](const store::Account& stored) {
    std::string names;
    for (const store::CharacterName& each : stored.characters)
      names += (names.empty() ? "" : ", ") + each.name.shown;
    return names;
  };
  if (call["confirm"] != "confirm")
    throw Refusal("unconfirmed", "this deletes " + names_of(reach.store.account(account)) +
                                     " and all that they own, for good; add the word `confirm`");

  // The ban keeps them out from now on, and the realm refuses until they have left.
  amend(reach, call, account, [](Clearance& clearance) {
    clearance.banned_until = Clearance::for_ever;
    clearance.ban_reason = "the account is being deleted";
  });
  for (const net::Clock::time_point deadline = net::Clock::now() + std::chrono::seconds(10);;) {
    const store::Account stored = reach.store.account(account);
    records::Order order;
    order.mutable_erase()->set_account(raw(account));
    for (const store::CharacterName& each : stored.characters)
      order.mutable_erase()->add_characters(raw(each.id));
    try {
      reach.order(std::move(order));
      return done("deleted " + names_of(stored));
    } catch (const Refusal& refusal) {
      if (refusal.code() != std::string_view("still_online") || net::Clock::now() > deadline) throw;
    }
  }
}

}  // namespace

std::vector<Act> account_acts() {
  using enum store::Role;
  using enum Act::Audit;
  using enum Act::Lane;
  return {
      {"kick", {"name", "[reason...]"}, moderator, logged, in_order, "Disconnects a player", kick, kick_here},
      {"ban",
       {"name", "[duration]", "[reason...]"},
       moderator,
       logged,
       in_order,
       "Keeps an account out, for a time such as 7d, or forever",
       ban,
       enforce_here},
      {"unban",
       {"name"},
       moderator,
       logged,
       in_order,
       "Lifts a ban",
       lift<&Clearance::banned_until>,
       enforce_here},
      {"mute",
       {"name", "[duration]"},
       moderator,
       logged,
       in_order,
       "Stops an account's chat and mail",
       mute,
       enforce_here},
      {"unmute",
       {"name"},
       moderator,
       logged,
       in_order,
       "Lifts that",
       lift<&Clearance::muted_until>,
       enforce_here},
      {"role",
       {"name", "role"},
       admin,
       logged,
       in_order,
       "Makes an account a player, moderator, gm or admin",
       set_role,
       enforce_here},
      {"clearances", {}, moderator, none, in_order, "Lists who has a role, a ban or a mute", list_clearances},
      {"export",
       {"name"},
       admin,
       logged,
       slow,
       "Gives all that is stored about an account, but its password's hash",
       export_account},
      {"delete",
       {"name", "[confirm]"},
       admin,
       logged,
       slow,
       "Deletes an account and all its characters",
       delete_account,
       enforce_here},
  };
}

}  // namespace passerby::runtime::admin
