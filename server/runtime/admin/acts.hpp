#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.hpp"
#include "runtime/inspection/json.hpp"
#include "store/clearance.hpp"
#include "store/credentials.hpp"

namespace passerby::runtime::admin {

class ActContext;
struct Act;

struct Caller {
  /// For the audit log.
  std::string name;
  /// Nothing for the holder of the admin token, who outranks every role.
  std::optional<store::Role> role;
  /// For an API token: the only acts that it may ask for.
  std::optional<std::vector<std::string>> scope;
  /// Empty in the game's chat.
  std::string address;

  /// It has the least role that its acts take, so one that may ban players may not ban their moderators.
  static Caller with(const store::ApiToken& token, std::string address);

  [[nodiscard]] bool outranks(store::Role other) const { return !role || *role > other; }
  /// Empty if they may.
  [[nodiscard]] std::string why_not(const Act& act) const;
};

using Arguments = std::map<std::string, std::string>;

struct Call {
  Caller by;
  Arguments arguments;
  /// For an act that changes something: a call that has it again does nothing more. The executor makes one up
  /// if it is empty.
  std::string key;
  /// The executor sets it.
  const Act* act = nullptr;

  /// Empty if it was left out.
  [[nodiscard]] std::string operator[](const std::string& name) const {
    const auto found = arguments.find(name);
    return found == arguments.end() ? "" : found->second;
  }
};

/// One thing that an operator can do. Its entry drives the HTTP API, `passerby ctl`, `/gm` and the audit log.
struct Act {
  /// All but the first are in the audit log.
  enum class Effect : std::uint8_t {
    looks,
    pries,
    /// Its key is remembered afterwards.
    changes,
    /// It stores its key together with the change, and so it waits for a store that fails.
    stores,
  };
  /// Each has threads of its own, so that no slow act holds up a health check or a kick.
  /// A debugger has its own, since the others may all be waiting for the zone that it holds.
  enum class Lane : std::uint8_t { instant, in_order, slow, for_debugger };

  const char* name;
  /// In order. `[name]` may be left out, and `name...` takes all the words that are left.
  std::vector<std::string_view> parameters;
  /// Nothing if it takes the admin token.
  std::optional<store::Role> least_role;
  Effect effect;
  Lane lane;
  const char* summary;
  /// It may block, and throws `Refusal` or `std::runtime_error`.
  Json (*perform)(ActContext& context, const Call& call);
  /// What `perform` may ask of each node of a cluster, or of one. On one machine, that is this one.
  Json (*share)(ActContext& context, const Call& call) = nullptr;
  /// The last member of its answer, if that is a list which comes in pages. It then also takes `after` and
  /// `limit`.
  const char* listing = nullptr;
  /// The outcome of its order is its whole answer, and no mere message.
  bool has_json_outcome = false;

  [[nodiscard]] Json answer_from(const std::string& outcome) const;
  [[nodiscard]] bool is_logged() const { return effect != Effect::looks; }
  [[nodiscard]] bool takes_a_key() const { return effect >= Effect::changes; }
  /// Such as `kick NAME [REASON...]`.
  [[nodiscard]] std::string usage() const;
  /// Both throw `Refusal` if the arguments do not fit.
  [[nodiscard]] Arguments arguments_from(const std::vector<std::string>& words) const;
  void check(const Arguments& arguments) const;
};

const std::vector<Act>& all_acts();
/// Throws `Refusal` if there is none.
const Act& act_named(std::string_view name);

/// Throws `Refusal` unless it may be a call's key.
void check_key(std::string_view key);
std::string new_key();
/// Whether a call that failed with this code may have been carried out, then or at an earlier try.
bool leaves_doubt(std::string_view code);

/// The answer of an act that has only this to say.
inline Json done(std::string message) {
  return {{"message", std::move(message)}};
}

std::vector<Act> server_acts();
std::vector<Act> recording_acts();
std::vector<Act> zone_acts();
std::vector<Act> player_acts();
std::vector<Act> script_acts();
std::vector<Act> account_acts();
std::vector<Act> access_acts();
std::vector<Act> cluster_acts();

}  // namespace passerby::runtime::admin
