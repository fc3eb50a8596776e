#pragma once

#include "bus/bus.hpp"
#include "net/event_loop.hpp"
#include "runtime/calls_out/switchboard.hpp"
#include "runtime/log.hpp"
#include "runtime/recording/recorder.hpp"
#include "runtime/store_worker.hpp"
#include "runtime/wall_clock.hpp"

namespace passerby::runtime {

namespace debugging {
class Attachment;
}

/// The outside world of a zone or the realm, which its runner reaches on its behalf.
struct Services {
  net::EventLoop& tick_threads;
  bus::Bus& bus;
  StoreWorker& store;
  Log& log;
  const WallClock& clock;
  Recorder& recorder;
  Switchboard& switchboard;
  debugging::Attachment& attachment;
};

}  // namespace passerby::runtime
