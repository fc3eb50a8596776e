#include "sim/realm/realm.hpp"

#include <set>
#include <utility>

namespace passerby::sim {

Realm::Realm(ContentRef content, const records::Recovery& stored)
    : content_(std::move(content)),
      committer_(records::address::realm, stored, content_->rules.rate),
      roster_(content_, stored, committer_, output_),
      variables_(content_, stored, committer_, output_) {
  // An order to admit a character must not wait for a removed map to return: the character moves on.
  std::set<std::string> gone;
  for (const records::Envelope& envelope : stored.outbox()) gone.insert(envelope.to());
  for (const auto& [name, map] : content_->maps) gone.erase(records::address::zone(name));
  for (const std::string& address : gone) committer_.blank_out(address);
}

void Realm::reload(ContentRef content) {
  const ContentRef old = std::exchange(content_, std::move(content));
  for (const auto& [name, map] : content_->maps) {
    if (!old->maps.contains(name)) variables_.brief(name);
  }
}

void Realm::step(const RealmInput& input, RealmOutput& output) {
  ++now_.number;
  committer_.acknowledge(input.stored_commit());
  for (const records::Envelope& envelope : input.envelopes()) {
    if (committer_.accept(envelope, output_.envelopes)) open(envelope);
  }
  for (const records::Loaded& loaded : input.loaded()) roster_.on_loaded(loaded);

  if (committer_.is_idle()) {
    variables_.tell_zones();
    output_.commit = committer_.cut(now_);
  }
  committer_.resend(now_, output_.envelopes);
  output = std::exchange(output_, {});
}

void Realm::open(const records::Envelope& envelope) {
  switch (envelope.body_case()) {
    case records::Envelope::kLoggedIn: roster_.on_login(envelope.logged_in()); break;
    case records::Envelope::kDisconnected: roster_.on_disconnect(envelope.disconnected()); break;
    case records::Envelope::kDeparted: roster_.on_departure(envelope.from(), envelope.departed()); break;
    case records::Envelope::kOpened: roster_.on_opened(envelope.from(), envelope.opened()); break;
    case records::Envelope::kWorldChanges: variables_.apply(envelope.from(), envelope.world_changes()); break;
    default: break;
  }
}

}  // namespace passerby::sim
