#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cctz {
class time_zone;
}

namespace passerby {

using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

/// The rules of a place's clocks, from the system's tzdata. By default they are those of UTC.
class TimeZone {
 public:
  /// The clocks are put forward or back.
  struct Change {
    std::chrono::sys_seconds moment;
    std::chrono::seconds offset_before;
    std::chrono::seconds offset_after;
  };

  /// By its IANA name, such as "Asia/Seoul". Nothing if there is none such.
  static std::optional<TimeZone> named(const std::string& name);

  /// How far its clocks are ahead of UTC at that moment.
  [[nodiscard]] std::chrono::seconds offset_at(WallTime moment) const;
  /// In order.
  [[nodiscard]] std::vector<Change> changes_between(WallTime first, WallTime last) const;

 private:
  /// Null for UTC.
  std::shared_ptr<const cctz::time_zone> rules_;
};

}  // namespace passerby
