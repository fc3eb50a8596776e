#pragma once

#include "sim/core/interest/dispatcher.hpp"

namespace passerby::sim {

/// How a built-in sends a message: when the run ends, and not if it is undone.
struct Notices {
  Audience& audience;
  Dispatcher& dispatcher;

  void post(Run& run, Recipients recipients, wire::ServerMessage message) const {
    const std::size_t bytes = message.ByteSizeLong();
    run.weigh(Run::heavy + bytes / 8);
    const Source source = recipients.kind == Recipients::Kind::player
                              ? dispatcher.prepare_personal(run, bytes)
                              : dispatcher.prepare(run, bytes);
    run.journal().on_commit_last(
        [this, source, recipients, sealed = std::make_unique<wire::ServerMessage>(std::move(message))] {
          dispatcher.send(source, recipients, *sealed);
        });
  }

  void post_in_view_of(Run& run, Vec point, wire::ServerMessage message) const {
    run.charge(audience.work_around(point));
    post(run, Recipients::in_view_of(point), std::move(message));
  }
};

}  // namespace passerby::sim
