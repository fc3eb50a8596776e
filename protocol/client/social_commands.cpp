#include "protocol/client/social_commands.hpp"

#include <stdexcept>

#include "protocol/client/commands.hpp"

namespace passerby::client::command {
namespace {

void set_order(google::protobuf::Message& message, const std::string& order, const std::string& name) {
  const google::protobuf::FieldDescriptor* field = message.GetDescriptor()->FindFieldByName(order);
  if (field == nullptr) throw std::invalid_argument("there is no order '" + order + "'");
  if (field->type() == google::protobuf::FieldDescriptor::TYPE_BOOL) {
    message.GetReflection()->SetBool(&message, field, true);
  } else {
    message.GetReflection()->SetString(&message, field, name);
  }
}

}  // namespace

wire::ClientMessage chat_in(const std::string& channel, const std::string& text) {
  wire::ClientMessage message;
  message.mutable_chat()->set_channel(channel);
  message.mutable_chat()->set_text(text);
  return message;
}

wire::ClientMessage whisper(const std::string& to, const std::string& text) {
  wire::ClientMessage message;
  message.mutable_chat()->set_to(to);
  message.mutable_chat()->set_text(text);
  return message;
}

wire::ClientMessage ignore(const std::string& name, bool stop) {
  wire::ClientMessage message;
  message.mutable_ignore()->set_name(name);
  message.mutable_ignore()->set_stop(stop);
  return message;
}

wire::ClientMessage party(const std::string& order, const std::string& name) {
  wire::ClientMessage message;
  set_order(*message.mutable_party(), order, name);
  return message;
}

wire::ClientMessage guild(const std::string& order, const std::string& name) {
  wire::ClientMessage message;
  set_order(*message.mutable_guild(), order, name);
  return message;
}

wire::ClientMessage mail(const std::string& to, const std::string& subject, const std::string& text,
                         const std::vector<std::pair<std::string, std::uint32_t>>& items) {
  wire::ClientMessage message;
  wire::SendMail& letter = *message.mutable_mail();
  letter.set_to(to);
  letter.set_subject(subject);
  letter.set_text(text);
  *letter.mutable_items() = offer(items).offer().items();
  return message;
}

wire::ClientMessage take_mail(std::uint32_t letter) {
  wire::ClientMessage message;
  message.mutable_take_mail()->set_letter(letter);
  return message;
}

wire::ClientMessage delete_mail(std::uint32_t letter) {
  wire::ClientMessage message;
  message.mutable_delete_mail()->set_letter(letter);
  return message;
}

wire::ClientMessage abandon_quest(const std::string& quest) {
  wire::ClientMessage message;
  message.mutable_abandon_quest()->set_quest(quest);
  return message;
}

wire::ClientMessage change_copy(std::uint32_t copy) {
  wire::ClientMessage message;
  message.mutable_change_copy()->set_copy(copy);
  return message;
}

}  // namespace passerby::client::command
