#include "runtime/realm_runner.hpp"

namespace passerby::runtime {

RealmRunner::RealmRunner(const sim::ContentRef& content, const records::Recovery& stored,
                         sim::Gateways gateways, Services services,
                         std::function<void(std::size_t)> need_rooms)
    : services_(services),
      need_rooms_(std::move(need_rooms)),
      realm_(content, stored, gateways),
      ticker_(services.tick_threads, content->rules.rate, [this] { return tick(); }),
      subscription_(services.bus, records::address::realm, [inbox = inbox_](records::Envelope envelope) {
        inbox->add([&](sim::RealmInput& input) { *input.add_envelopes() = std::move(envelope); });
      }) {}

void RealmRunner::close() {
  ticker_.stop();
  tick();
}

bool RealmRunner::tick() {
  realm_.step(inbox_->take([this](sim::ContentRef content) { realm_.reload(std::move(content)); }), output_);
  for (const records::Envelope& envelope : output_.envelopes) services_.bus.publish(envelope);
  // Before the commit, so that a new room is there when its first order leaves.
  need_rooms_(output_.rooms);
  if (output_.commit) services_.store.commit(std::move(*output_.commit), inbox_->acknowledger());
  for (const sim::CharacterRequest& request : output_.loads) load(request);
  for (const sim::NameRequest& request : output_.lookups) look_up(request);
  for (const sim::LogLine& line : output_.log) services_.log.relay("realm", line);
  return true;
}

void RealmRunner::load(const sim::CharacterRequest& request) {
  services_.store.load(request.character,
                       [inbox = inbox_, request](std::optional<records::Character> character) {
                         inbox->add([&](sim::RealmInput& input) {
                           records::Loaded& loaded = *input.add_loaded();
                           loaded.set_account(raw(request.account));
                           if (character) *loaded.mutable_character() = std::move(*character);
                         });
                       });
}

void RealmRunner::look_up(const sim::NameRequest& request) {
  services_.store.look_up(request.name_key,
                          [inbox = inbox_, letter = request.letter](std::optional<CharacterId> character) {
                            inbox->add([&](sim::RealmInput& input) {
                              records::LookedUp& answer = *input.add_looked_up();
                              answer.set_letter(letter);
                              if (character) answer.set_character(raw(*character));
                            });
                          });
}

}  // namespace passerby::runtime
