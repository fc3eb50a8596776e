#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.hpp"
#include "runtime/inspection/json.hpp"
#include "store/clearance.hpp"

namespace passerby::runtime::admin {

class Reach;

struct Caller {
  /// For the audit log.
  std::string name;
  /// Nothing for the holder of the token, who outranks every role.
  std::optional<store::Role> role;

  [[nodiscard]] bool outranks(store::Role other) const { return !role || *role > other; }
};

using Arguments = std::map<std::string, std::string>;

struct Act;

struct Call {
  Caller by;
  Arguments arguments;
  /// The desk sets it.
  const Act* act = nullptr;

  /// Empty if it was left out.
  [[nodiscard]] std::string operator[](const std::string& name) const {
    const auto found = arguments.find(name);
    return found == arguments.end() ? "" : found->second;
  }
};

/// One thing that an operator can do. Its entry drives the HTTP API, `passerby ctl`, `/gm` and the audit log.
struct Act {
  enum class Audit : bool { none, logged };
  /// Each has threads of its own, so that no slow act holds up a health check or a kick.
  enum class Lane : std::uint8_t { instant, in_order, slow };

  const char* name;
  /// In order. `[name]` may be left out, and `name...` takes all the words that are left.
  std::vector<std::string_view> parameters;
  store::Role least_role;
  Audit audit;
  Lane lane;
  const char* summary;
  /// It may block, and throws `Refusal` or `std::runtime_error`.
  Json (*perform)(Reach& reach, const Call& call);
  /// What `perform` may ask of each node of a cluster, or of one. On one machine, that is this one.
  Json (*share)(Reach& reach, const Call& call) = nullptr;

  /// Such as `kick NAME [REASON...]`.
  [[nodiscard]] std::string usage() const;
  /// Both throw `Refusal` if the arguments do not fit.
  [[nodiscard]] Arguments arguments_from(const std::vector<std::string>& words) const;
  void check(const Arguments& arguments) const;
};

const std::vector<Act>& all_acts();
/// Throws `Refusal` if there is none.
const Act& act_named(std::string_view name);

/// The answer of an act that has only this to say.
inline Json done(std::string message) {
  return {{"message", std::move(message)}};
}

std::vector<Act> server_acts();
std::vector<Act> zone_acts();
std::vector<Act> player_acts();
std::vector<Act> account_acts();
std::vector<Act> cluster_acts();

}  // namespace passerby::runtime::admin
