#include "sim/realm.hpp"

#include <set>
#include <utility>

#include "base/names.hpp"
#include "base/refusal.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/commits/order_outcome.hpp"
#include "sim/features.hpp"

namespace passerby::sim {

Realm::Realm(ContentRef content, const records::Recovery& stored, Gateways gateways)
    : content_(std::move(content)),
      committer_(records::address::realm, stored, content_->rules.rate),
      roster_(content_, hooks_, committer_, store_, output_, directory_, gateways) {
  systems_.offer(content_, output_, committer_, requests_, store_, directory_, roster_);
  all_features().build(systems_, hooks_);
  roster_.recover(stored);
  hooks_.starting.raise(stored);
  // In a cluster, every zone that there ever was runs somewhere, and answers for itself.
  if (gateways == Gateways::one) blank_out_removed_maps(stored);
}

/// An order to admit a character must not wait for a removed map to return: the character moves on.
void Realm::blank_out_removed_maps(const records::Recovery& stored) {
  std::set<std::string> gone;
  for (const records::Envelope& envelope : stored.outbox()) gone.insert(envelope.to());
  for (const std::string& name : content_->zone_names()) gone.erase(records::address::zone(name));
  for (std::size_t room = 0; room < output_.rooms; ++room)
    gone.erase(records::address::zone(records::address::room_name(room)));
  for (const records::Envelope& envelope : stored.outbox()) {
    // If the zone carried it out after all, that is stored, and this answer is passed over.
    if (envelope.has_order() && gone.contains(envelope.to())) miss_order(committer_, envelope.order());
  }
  for (const std::string& address : gone) committer_.blank_out(address);
}

void Realm::reload(ContentRef content) {
  hooks_.reloaded.raise(*std::exchange(content_, std::move(content)));
}

bool Realm::is_counting_time() const {
  bool is_counting = now_.number == 0 || store_.unanswered() > 0;
  hooks_.counting_time.raise(is_counting);
  return is_counting;
}

records::Handover Realm::handover() const {
  records::Handover handover;
  hooks_.handing_over.raise(handover);
  return handover;
}

void Realm::step(const RealmInput& input, RealmOutput& output) {
  ++now_.number;
  hooks_.beginning.raise(now_);
  hooks_.clock.raise(WallTime(std::chrono::milliseconds(input.unix_ms())));
  roster_.begin_tick(now_);
  committer_.acknowledge(input.stored_commit());
  for (const records::Envelope& envelope : input.envelopes()) {
    if (committer_.accept(envelope, output_.envelopes)) open(envelope);
  }
  for (const records::Answer& answer : input.answers()) requests_.answer(answer);
  requests_.expire(now_);
  for (const CharacterId character : directory_.take_comings_and_goings())
    hooks_.came_or_went.raise(character);
  hooks_.upkeep.raise(now_);

  if (committer_.is_idle() || input.closing()) {
    hooks_.committing.raise(now_);
    output_.commit = committer_.cut(now_);
    store_.release(output_.queries);
  }
  committer_.resend(now_, output_.envelopes);

  output = std::exchange(output_, {});
}

void Realm::open(const records::Envelope& envelope) {
  hooks_.envelopes[envelope.body_case()].raise(envelope);
  switch (envelope.body_case()) {
    case records::Envelope::kLoggedIn: roster_.on_login(envelope.logged_in()); break;
    case records::Envelope::kAttendance: roster_.on_attendance(envelope.attendance()); break;
    case records::Envelope::kDisconnected: roster_.on_disconnect(envelope.disconnected()); break;
    case records::Envelope::kDeparted: roster_.on_departure(envelope.from(), envelope.departed()); break;
    case records::Envelope::kOpened: roster_.on_opened(envelope.from(), envelope.opened()); break;
    case records::Envelope::kRequest: obey(envelope.request()); break;
    case records::Envelope::kOrder: obey(envelope.order()); break;
    case records::Envelope::kAnnouncement: directory_.broadcast(envelope); break;
    default: break;
  }
}

void Realm::obey(const records::Request& request) {
  Directory::Entry* player = directory_.find(CharacterId{request.character()});
  wire::ClientMessage command;
  if (player == nullptr || !command.ParseFromString(request.command())) return;
  try {
    hooks_.commanded.raise(*player, command);
  } catch (const Refusal& refusal) {
    directory_.refuse(*player, refusal);
  }
}

void Realm::obey(const records::Order& order) try {
  const CharacterId character{order.character()};
  if (order.has_erase()) {
    erase(order.erase());
    answer_order(committer_, order, "it is deleted");
  } else if (const Directory::Entry* player = directory_.find(character);
             player != nullptr || order.has_call()) {
    records::Envelope envelope =
        records::envelope_to(records::address::zone(order.has_call() ? content_->start.zone : player->zone));
    *envelope.mutable_order() = order;
    committer_.send(std::move(envelope));
  } else {
    bool is_answered = false;
    hooks_.ordered_offline.raise(order, is_answered);
    if (!is_answered) throw Refusal("not_online", "they are not online");
  }
} catch (const Refusal& refusal) {
  refuse_order(committer_, order, refusal);
}

void Realm::erase(const records::Order::Erasure& erasure) {
  const AccountId account{erasure.account()};
  if (roster_.has(account))
    throw Refusal("still_online",
                  "the account is banned, but its character has yet to leave the world; try again");
  for (const std::uint64_t character : erasure.characters()) hooks_.erasing.raise(CharacterId{character});
  committer_.erase_account(account);
}

}  // namespace passerby::sim
