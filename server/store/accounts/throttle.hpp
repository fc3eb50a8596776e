#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace passerby::store {

/// Who is knocking, and when.
struct Caller {
  std::string address;
  std::chrono::sys_seconds now;
};

/// Slows the guessing of passwords. After a few failures, each further one doubles a wait.
///
/// Failures count against the name from that address first, so a stranger cannot cheaply lock its owner out.
/// Many more count against the address for all names, and against the name from anywhere. Any thread may use
/// it.
class Throttle {
 public:
  /// Throws `Refusal` while the caller must wait.
  void check(const std::string& name_key, const Caller& caller);
  void on_failure(const std::string& name_key, const Caller& caller);
  void on_success(const std::string& name_key, const Caller& caller);

 private:
  struct Failures {
    int count = 0;
    std::chrono::sys_seconds last;
  };

  void make_room();

  std::mutex mutex_;
  /// By address and name. An empty one stands for any.
  std::map<std::pair<std::string, std::string>, Failures> failures_;
};

}  // namespace passerby::store
