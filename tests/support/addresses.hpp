#pragma once

#include <ostream>

#include "base/ip_address.hpp"

namespace passerby {

inline IpAddress ip(std::string_view text) {
  return IpAddress::parse(text).value();
}

inline std::ostream& operator<<(std::ostream& stream, const IpAddress& address) {
  return stream << address.to_string();
}

}  // namespace passerby
