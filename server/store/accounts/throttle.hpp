#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "base/ip_address.hpp"

namespace passerby::store {

/// Who is knocking, and when.
struct Caller {
  IpAddress address;
  std::chrono::sys_seconds now;
};

/// Slows the guessing of passwords. Any thread may use it.
///
/// Only an address that has failed ever waits, so strangers elsewhere cannot keep an owner out. What they can
/// do is put the name under attack, and then each address gets one guess before its waits begin, and those
/// grow to hours. An address at which the owner has logged in is familiar: it is spared that, and also the
/// failures of others who share it.
class Throttle {
 public:
  /// Throws `Refusal` while the caller must wait.
  void check(const std::string& name_key, const Caller& caller);
  void on_failure(const std::string& name_key, const Caller& caller);
  void on_success(const std::string& name_key, const Caller& caller);
  /// For when an operator has given the name a new password.
  void forgive(const std::string& name_key);

 private:
  using Time = std::chrono::sys_seconds;
  using NameAtHost = std::pair<std::string, IpAddress>;

  /// For a leaky bucket, the time until it is forgotten is all there is to know.
  struct Note {
    Time forgotten;
    Time last;
    int failures = 0;
  };

  /// Bounded: when it is full, the half that would be forgotten soonest goes.
  template <class Key>
  struct Notes : std::map<Key, Note> {
    /// A blank one if there is none.
    [[nodiscard]] Note recall(const Key& key, Time now) const;
    void write(const Key& key, const Note& note);
  };

  [[nodiscard]] bool is_under_attack(const std::string& name, Time now) const;

  std::mutex mutex_;
  Notes<NameAtHost> streaks_;
  Notes<NameAtHost> familiar_;
  Notes<std::string> names_;
  Notes<IpAddress> hosts_;
  /// Only those of IPv6.
  Notes<IpAddress> sites_;
};

}  // namespace passerby::store
