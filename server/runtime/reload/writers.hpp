#pragma once

#include <map>
#include <string>

#include "base/pinned.hpp"
#include "content/game_files.hpp"
#include "net/event_loop.hpp"

namespace passerby::runtime {

/// Tells whether a file is still open for writing, where the kernel knows. On a mount that is shared with
/// another machine it does not, and the answer is no.
class Writers : Pinned {
 public:
  Writers();
  ~Writers();

  /// To be called often, with the folders to listen to.
  void listen(const content::Paths& folders);

  [[nodiscard]] bool is_being_written(const std::string& file) const;

 private:
  void read_events();

  /// -1 if the system has none to give.
  int inotify_;
  std::map<int, std::filesystem::path> folders_;
  /// The files that were written to and not closed since, and when.
  std::map<std::string, net::Clock::time_point> unfinished_;
};

}  // namespace passerby::runtime
