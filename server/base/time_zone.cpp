#include "base/time_zone.hpp"

#include <unicode/timezone.h>

#include <memory>

namespace passerby {

std::optional<TimeZone> TimeZone::named(const std::string& name) {
  const std::shared_ptr<const icu::TimeZone> rules(
      icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name)));
  if (*rules == icu::TimeZone::getUnknown()) return std::nullopt;
  TimeZone zone;
  zone.offset_ = [rules](WallTime moment) {
    std::int32_t standard_ms = 0;
    std::int32_t summer_ms = 0;
    UErrorCode status = U_ZERO_ERROR;
    rules->getOffset(static_cast<UDate>(moment.time_since_epoch().count()), 0, standard_ms, summer_ms,
                     status);
    return std::chrono::seconds((standard_ms + summer_ms) / 1000);
  };
  return zone;
}

}  // namespace passerby
