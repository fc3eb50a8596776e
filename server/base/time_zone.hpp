#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace passerby {

using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

/// The rules of a place's clocks. By default they are those of UTC.
class TimeZone {
 public:
  /// By its IANA name, such as "Asia/Seoul". Nothing if there is none such.
  static std::optional<TimeZone> named(const std::string& name);

  /// How far its clocks are ahead of UTC at that moment.
  [[nodiscard]] std::chrono::seconds offset_at(WallTime moment) const {
    return offset_ ? offset_(moment) : std::chrono::seconds(0);
  }

 private:
  std::function<std::chrono::seconds(WallTime)> offset_;
};

}  // namespace passerby
