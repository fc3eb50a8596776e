#pragma once

#include <passerby/records/v1/records.pb.h>

#include <string>
#include <string_view>

namespace passerby::records {

using namespace v1;

/// What `Envelope::to` may hold.
namespace address {

constexpr const char* gateway = "gateway";
constexpr const char* realm = "realm";

inline std::string zone(std::string_view name) {
  return "zone/" + std::string(name);
}

}  // namespace address

inline Envelope envelope_to(std::string address) {
  Envelope envelope;
  envelope.set_to(std::move(address));
  return envelope;
}

}  // namespace passerby::records
