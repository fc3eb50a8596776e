#include "runtime/realm_runner.hpp"

namespace passerby::runtime {

RealmRunner::RealmRunner(const sim::ContentRef& content, const records::Recovery& stored,
                         sim::Gateways gateways, Services services,
                         std::function<void(std::size_t)> need_rooms)
    : services_(services),
      need_rooms_(std::move(need_rooms)),
      realm_(content, stored, gateways),
      ticker_(services.tick_threads, content->rules.rate, [this](Ticks) { return tick(); }),
      subscription_(services.bus, records::address::realm, [inbox = inbox_](records::Envelope envelope) {
        inbox->add([&](sim::RealmInput& input) { *input.add_envelopes() = std::move(envelope); });
      }) {}

void RealmRunner::close() {
  ticker_.stop();
  inbox_->add([](sim::RealmInput& input) { input.set_closing(true); });
  tick();
}

bool RealmRunner::tick() {
  sim::RealmInput& input =
      inbox_->take([this](sim::ContentRef content) { realm_.reload(std::move(content)); });
  input.set_unix_ms(WallClock::now().time_since_epoch().count());
  realm_.step(input, output_);
  for (const records::Envelope& envelope : output_.envelopes) services_.bus.publish(envelope);
  // Before the commit, so that a new room is there when its first order leaves.
  need_rooms_(output_.rooms);
  if (output_.commit) services_.store.commit(std::move(*output_.commit), inbox_->acknowledger());
  services_.store.ask(std::move(output_.queries), [inbox = inbox_](records::Answer answer) {
    inbox->add([&](sim::RealmInput& next) { *next.add_answers() = std::move(answer); });
  });
  for (const sim::LogLine& line : output_.log) services_.log.relay("realm", line);
  return true;
}

}  // namespace passerby::runtime
