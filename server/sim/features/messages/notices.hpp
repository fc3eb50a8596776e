#pragma once

#include "sim/core/interest/dispatcher.hpp"

namespace passerby::sim {

/// How a built-in sends a message: when the run ends, and not if it is undone.
struct Notices {
  Audience& audience;
  Dispatcher& dispatcher;

  /// A gloss is for a notice to many. What goes to one is put into their language beforehand.
  void post(Run& run, Recipients recipients, wire::ServerMessage message, std::string_view gloss = {}) const {
    const std::size_t bytes = message.ByteSizeLong();
    run.weigh(Run::heavy + bytes / 8);
    const Source source = recipients.kind == Recipients::Kind::player
                              ? dispatcher.prepare_personal(run, bytes)
                              : dispatcher.prepare(run, bytes);
    auto sealed = std::make_unique<std::pair<wire::ServerMessage, Glosses>>(std::move(message),
                                                                            Glosses{std::string(gloss)});
    run.journal().on_commit_last([this, source, recipients, sealed = std::move(sealed)] {
      dispatcher.send(source, recipients, sealed->first, sealed->second);
    });
  }

  void post_in_view_of(Run& run, Vec point, wire::ServerMessage message) const {
    run.charge(audience.work_around(point));
    post(run, Recipients::in_view_of(point), std::move(message));
  }
};

}  // namespace passerby::sim
