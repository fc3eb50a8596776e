#pragma once

#include <deque>
#include <functional>
#include <string>

#include "base/geometry.hpp"
#include "protocol/client/commands.hpp"
#include "protocol/client/view.hpp"

namespace passerby::test {

namespace command = client::command;
using Message = wire::ServerMessage;

/// What a test does as a player, whether the world is in this process or behind a socket.
class Player {
 public:
  virtual ~Player() = default;

  virtual void send(const wire::ClientMessage& message) = 0;

  /// Lets the world go on until the condition holds. Throws if it does not in time.
  virtual void until(const std::string& what, const std::function<bool()>& condition) = 0;

  /// Takes the oldest unread message of this kind, waiting for one if need be.
  Message next(Message::BodyCase kind);
  std::string next_error() { return next(Message::kError).error().code(); }
  wire::Dialogue next_page() { return next(Message::kDialogue).dialogue(); }
  std::string next_chat() { return next(Message::kChat).chat().text(); }
  [[nodiscard]] bool has_unread(Message::BodyCase kind) const;

  /// The next `inventory`, in short: "gold 5, sword 1, weapon=sword{refine 2} 1".
  std::string next_inventory();

  /// Waits to see someone.
  wire::Entity see(const std::string& name);
  void see_standing(const std::string& name, Tile tile);
  void talk_to(const std::string& name) { send(command::talk(see(name).id())); }

  client::View view;
  std::deque<Message> unread;
  /// Answers to `look` that differed from the view.
  int wrong_views = 0;

 protected:
  void receive(const Message& message);
};

}  // namespace passerby::test
