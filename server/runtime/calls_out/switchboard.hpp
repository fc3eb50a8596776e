#pragma once

#include "content/settings.hpp"
#include "runtime/calls_out/service_line.hpp"

namespace passerby::runtime {

/// Puts scripts' calls through to the services in the settings, and to nothing else.
class Switchboard {
 public:
  /// Throws `std::runtime_error` for a service whose calls others could read.
  Switchboard(const content::Settings& settings, store::Store& store, Log& log);

  /// From any thread, and it calls back on any.
  void ask(const records::Query& query, const std::function<void(records::Answer)>& on_answer);
  void stop();

 private:
  Log& log_;
  std::map<std::string, ServiceLine> lines_;
  std::atomic<bool> has_warned_ = false;
};

}  // namespace passerby::runtime
