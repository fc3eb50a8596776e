#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "protocol/panels.hpp"
#include "protocol/wire.hpp"

namespace passerby::client {

/// What a player sees, kept from the server's messages.
class View {
 public:
  /// Takes in any message. Throws `wire::ProtocolError` if a snapshot contradicts the view.
  void apply(const wire::ServerMessage& message);

  [[nodiscard]] const wire::Welcome& welcome() const { return welcome_; }
  /// To be named in `move` and `steer`.
  [[nodiscard]] std::uint32_t epoch() const { return epoch_; }
  /// The latest that the server has mentioned.
  [[nodiscard]] std::uint32_t tick() const { return tick_; }
  [[nodiscard]] std::size_t size() const { return objects_.size(); }

  /// The object as it is at `tick`, by extrapolation; nothing if it is not in view.
  [[nodiscard]] std::optional<wire::Entity> at(std::uint32_t id, std::uint32_t tick) const;
  [[nodiscard]] std::optional<wire::Entity> find(std::uint32_t id) const { return at(id, tick_); }
  [[nodiscard]] std::optional<wire::Entity> find(std::string_view name) const;
  [[nodiscard]] std::vector<wire::Entity> all(std::string_view kind) const;
  [[nodiscard]] std::optional<wire::Entity> self() const { return find(welcome_.id()); }

  /// The windows that scripts have open, each with all its updates.
  [[nodiscard]] const wire::OpenPanels& panels() const { return panels_; }

  /// Whether this is, object for object, the view that the server described in answer to `look`.
  [[nodiscard]] bool agrees_with(const wire::View& truth) const;

 private:
  struct Sighting {
    wire::Entity entity;
    std::uint32_t tick = 0;
  };

  void apply(const wire::Snapshot& snapshot);

  wire::OpenPanels panels_;
  wire::Welcome welcome_;
  std::uint32_t epoch_ = 0;
  std::uint32_t tick_ = 0;
  std::map<std::uint32_t, Sighting> objects_;
};

}  // namespace passerby::client
