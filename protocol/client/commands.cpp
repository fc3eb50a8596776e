#include "protocol/client/commands.hpp"

namespace passerby::client::command {

wire::ClientMessage sign_up(const std::string& name, const std::string& password) {
  wire::ClientMessage message;
  message.mutable_register_()->set_name(name);
  message.mutable_register_()->set_password(password);
  return message;
}

wire::ClientMessage log_in(const std::string& name, const std::string& password) {
  wire::ClientMessage message;
  message.mutable_login()->set_name(name);
  message.mutable_login()->set_password(password);
  return message;
}

wire::ClientMessage log_in_with_ticket(const std::string& ticket) {
  wire::ClientMessage message;
  message.mutable_login()->set_ticket(ticket);
  return message;
}

wire::ClientMessage move(std::int32_t x, std::int32_t y, std::uint32_t epoch) {
  wire::ClientMessage message;
  message.mutable_move()->set_x(x);
  message.mutable_move()->set_y(y);
  message.mutable_move()->set_epoch(epoch);
  return message;
}

wire::ClientMessage steer(std::int32_t dx, std::int32_t dy, std::uint32_t epoch) {
  wire::ClientMessage message;
  message.mutable_steer()->set_dx(dx);
  message.mutable_steer()->set_dy(dy);
  message.mutable_steer()->set_epoch(epoch);
  return message;
}

wire::ClientMessage chat(const std::string& text) {
  wire::ClientMessage message;
  message.mutable_chat()->set_text(text);
  return message;
}

wire::ClientMessage talk(std::uint32_t target) {
  wire::ClientMessage message;
  message.mutable_talk()->set_target(target);
  return message;
}

wire::ClientMessage answer(std::uint32_t prompt, std::int32_t choice) {
  wire::ClientMessage message;
  message.mutable_answer()->set_prompt(prompt);
  message.mutable_answer()->set_choice(choice);
  return message;
}

wire::ClientMessage look() {
  wire::ClientMessage message;
  message.mutable_look();
  return message;
}

wire::ClientMessage ping(std::uint32_t token) {
  wire::ClientMessage message;
  message.mutable_ping()->set_token(token);
  return message;
}

}  // namespace passerby::client::command
