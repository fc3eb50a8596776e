#include "sim/features/vetting/command_records.hpp"

#include <google/protobuf/util/json_util.h>

#include <utility>

#include "base/plain_text.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "script/fault.hpp"
#include "script/json.hpp"
#include "sim/features/messages/custom_messages.hpp"
#include "world/handle_table.hpp"

namespace passerby::sim {
namespace {

using SchemaField = google::protobuf::FieldDescriptor;
using AnyMessage = google::protobuf::Message;

std::string hint_among(const google::protobuf::Descriptor& type, std::string_view name) {
  Guess guess(name);
  for (int index = 0; index < type.field_count(); ++index) guess.consider(type.field(index)->name());
  return guess.hint();
}

const SchemaField& body_of(const wire::ClientMessage& command) {
  return *wire::ClientMessage::descriptor()->FindFieldByNumber(command.body_case());
}

script::Literal::Fields read_message(const AnyMessage& message);

/// No command has a repeated field but of messages, nor a fraction.
script::Literal read_field(const AnyMessage& message, const SchemaField& field) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  if (field.is_repeated()) {
    script::Literal::Elements elements;
    for (int index = 0; index < access.FieldSize(message, &field); ++index)
      elements.emplace_back(read_message(access.GetRepeatedMessage(message, &field, index)));
    return elements;
  }
  switch (field.cpp_type()) {
    case SchemaField::CPPTYPE_MESSAGE: return read_message(access.GetMessage(message, &field));
    case SchemaField::CPPTYPE_BOOL: return std::int64_t{access.GetBool(message, &field)};
    case SchemaField::CPPTYPE_INT32: return std::int64_t{access.GetInt32(message, &field)};
    case SchemaField::CPPTYPE_UINT32: return std::int64_t{access.GetUInt32(message, &field)};
    case SchemaField::CPPTYPE_INT64: return std::int64_t{access.GetInt64(message, &field)};
    default: break;
  }
  // As its feature will have it, so that no word slips past a script by what is dropped later.
  std::string text = access.GetString(message, &field);
  make_plain(text, field.full_name().ends_with(".SendMail.text") ? Lines::many : Lines::one);
  return text;
}

script::Literal::Fields read_message(const AnyMessage& message) {
  script::Literal::Fields fields;
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  for (int index = 0; index < type.field_count(); ++index) {
    const SchemaField& field = *type.field(index);
    if (field.has_presence() && !message.GetReflection()->HasField(message, &field)) continue;
    fields[field.name()] = read_field(message, field);
    if (const auto* choice = field.real_containing_oneof()) fields[choice->name()] = field.name();
  }
  return fields;
}

/// By way of JSON, whose reader knows what fits each type. It takes no number for a boolean.
void write_field(AnyMessage& message, const SchemaField& field, const script::Literal& value) {
  const bool is_truth = field.cpp_type() == SchemaField::CPPTYPE_BOOL && value.integer() != nullptr;
  const std::string json = is_truth ? (*value.integer() != 0 ? "true" : "false") : script::to_json(value);
  const std::unique_ptr<AnyMessage> part(message.New());
  if (!google::protobuf::util::JsonStringToMessage(fmt::format(R"({{"{}":{}}})", field.name(), json),
                                                   part.get())
           .ok())
    throw script::Fault("the command's '{}' cannot be {}", field.name(),
                        unicode::printable(json.substr(0, unicode::offset_of(json, 40))));
  message.GetReflection()->ClearField(&message, &field);
  message.MergeFrom(*part);
}

}  // namespace

const std::string& kind_of(const wire::ClientMessage& command) {
  return body_of(command).name();
}

wire::ClientMessage command_of_kind(std::string_view kind) {
  if (const std::string objection = objection_to_vetting(kind); !objection.empty())
    throw script::Fault("{}", objection);
  wire::ClientMessage command;
  wire::ClientMessage::GetReflection()->MutableMessage(
      &command, wire::ClientMessage::descriptor()->FindFieldByName(std::string(kind)));
  return command;
}

std::string objection_to_vetting(std::string_view kind) {
  constexpr std::array of_the_gateway{"ping", "login", "logout", "characters", "play", "change_password"};
  const google::protobuf::Descriptor& type = *wire::ClientMessage::descriptor();
  if (kind == "register") return "write 'create_character', which is for every new character";
  if (std::ranges::count(of_the_gateway, kind) > 0)
    return "that command is about the account, and reaches no script";
  if (type.FindFieldByName(std::string(kind)) != nullptr) return "";
  return fmt::format("clients have no command '{}'{}", unicode::printable(kind), hint_among(type, kind));
}

script::Literal::Fields fields_of(const wire::ClientMessage& command) {
  if (!command.has_custom())
    return read_message(wire::ClientMessage::GetReflection()->GetMessage(command, &body_of(command)));
  wire::Custom plain = command.custom();
  make_values_plain(plain);
  script::Literal values = values_in(plain);
  plain.clear_values();
  script::Literal::Fields fields = read_message(plain);
  fields["values"] = std::move(values);
  return fields;
}

script::Literal::Fields command_fields_from(const Run& run, const script::Value& record) {
  script::Literal::Fields fields;
  for (std::size_t index = 0; index < record.record().size(); ++index) {
    const script::Value& value = record.record().value_at(index);
    fields[std::string(record.record().key_at(index).text().view())] =
        value.type() == script::Type::object
            ? script::Literal(std::int64_t{world::HandleTable::short_id(run.object(value.object()).id)})
            : value.to_literal();
  }
  return fields;
}

void set_fields(wire::ClientMessage& command, const script::Literal::Fields& fields) {
  AnyMessage& body = *wire::ClientMessage::GetReflection()->MutableMessage(&command, &body_of(command));
  for (const auto& [name, value] : fields) {
    const SchemaField* field = body.GetDescriptor()->FindFieldByName(name);
    if (field == nullptr)
      throw script::Fault("the command '{}' has no field '{}'{}", kind_of(command), unicode::printable(name),
                          hint_among(*body.GetDescriptor(), name));
    write_field(body, *field, value);
  }
}

}  // namespace passerby::sim
