#pragma once

#include <optional>

#include "runtime/inspection/json.hpp"
#include "script/vm/fiber.hpp"
#include "script/vm/tracer.hpp"

namespace passerby::sim {
struct Core;
struct Player;
struct Task;
}  // namespace passerby::sim

namespace passerby::runtime {

/// All that a fiber could read at this moment, also in the middle of a run. Looking changes nothing.
///
/// Values are JSON, in which an object of the zone is a record with the one key `reference_key`.
struct Vantage {
  static constexpr const char* reference_key = "(object)";

  /// That of one of its fibers between runs, of an object itself, and of nobody.
  static Vantage of(sim::Core& core, const sim::Task& task);
  static Vantage of(sim::Core& core, ObjectId object);
  static Json reference_to(ObjectId object) { return {{reference_key, raw(object)}}; }
  static std::optional<ObjectId> referent_of(const Json& value);

  // Each is a record, whose keys are what a script would write.
  [[nodiscard]] Json locals() const;
  /// `self.` variables and parameters.
  [[nodiscard]] Json own() const;
  /// Those that the script declares. Without a fiber, all that have been set.
  [[nodiscard]] Json saved() const;
  [[nodiscard]] Json properties() const;
  /// How many the player's bag holds, as in `bag.gold`.
  [[nodiscard]] Json bag() const;

  /// A name with dots in it. Nothing if it means nothing here.
  [[nodiscard]] std::optional<Json> read(std::string_view name) const;
  /// An element, a field or a property.
  [[nodiscard]] std::optional<Json> member(const Json& holder, const std::string& key) const;
  /// As a script would write it, and cut short if it is long.
  [[nodiscard]] std::string show(const Json& value) const;

  /// The `call` that this level is at. Null for the innermost.
  [[nodiscard]] const script::Frame* inner_frame() const;
  [[nodiscard]] const script::Routine* routine() const;
  [[nodiscard]] const sim::Player* player() const;

  sim::Core* core;
  const script::Fiber* fiber = nullptr;
  script::Subject subject{};
  /// How many calls out from the innermost.
  std::size_t level = 0;

 private:
  [[nodiscard]] const script::Program* program() const;
  [[nodiscard]] std::optional<Json> saved(std::string_view scope, const std::string& name) const;
  [[nodiscard]] std::optional<Json> property(const std::string& name) const;
  [[nodiscard]] std::optional<Json> root(const std::string& name) const;
};

}  // namespace passerby::runtime
