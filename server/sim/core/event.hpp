#pragma once

#include <functional>
#include <map>
#include <vector>

#include "protocol/records.hpp"

namespace passerby::sim {

/// Something that happens, which its owner tells of without knowing who cares.
///
/// Subscribers are called at once, in the order in which they subscribed. They do that only while a zone or
/// the realm is built, so it is the order of features.txt. An argument by plain reference is a question,
/// which any of them may answer.
template <class... Arguments>
class Event {
 public:
  void subscribe(std::function<void(Arguments...)> handler) { handlers_.push_back(std::move(handler)); }

  template <class System, class Method>
  void subscribe(System* system, Method method) {
    subscribe([system, method](Arguments... arguments) { (system->*method)(arguments...); });
  }

  void raise(Arguments... arguments) const {
    for (const auto& handler : handlers_) handler(arguments...);
  }

 private:
  std::vector<std::function<void(Arguments...)>> handlers_;
};

/// An event for each kind of envelope.
using EnvelopeEvents = std::map<records::Envelope::BodyCase, Event<const records::Envelope&>>;

}  // namespace passerby::sim
