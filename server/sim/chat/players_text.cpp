#include "sim/chat/players_text.hpp"

#include "base/plain_text.hpp"
#include "sim/conditions/conditions.hpp"

namespace passerby::sim {
namespace {

void make_values_plain(google::protobuf::RepeatedPtrField<google::protobuf::Value>& values) {
  for (google::protobuf::Value& value : values) {
    if (value.has_string_value()) make_plain(*value.mutable_string_value(), Lines::one);
    if (value.has_list_value()) make_values_plain(*value.mutable_list_value()->mutable_values());
  }
}

}  // namespace

void make_text_plain(wire::ClientMessage& command) {
  if (command.has_chat()) make_plain(*command.mutable_chat()->mutable_text(), Lines::one);
  if (command.has_answer() && !command.answer().text().empty())
    make_plain(*command.mutable_answer()->mutable_text(), Lines::one);
  if (command.has_custom()) make_values_plain(*command.mutable_custom()->mutable_values());
  if (command.has_mail()) {
    make_plain(*command.mutable_mail()->mutable_subject(), Lines::one);
    make_plain(*command.mutable_mail()->mutable_text(), Lines::many);
  }
}

bool publishes_text(const Player& player, const wire::ClientMessage& command) {
  return command.guild().has_create() ||
         (player.conversation.wants == Conversation::Wants::text && !command.answer().text().empty());
}

bool reaches_others(const wire::ClientMessage& command) {
  switch (activity_of(command)) {
    case Activity::speak:
    case Activity::answer:
    case Activity::talk:
    case Activity::use_item:
    case Activity::change_equipment:
    case Activity::trade: return true;
    default: return command.has_drop() || command.has_mail();
  }
}

}  // namespace passerby::sim
