#pragma once

#include <string>

#include <google/protobuf/message.h>
#include <nlohmann/json.hpp>

namespace passerby::runtime {

using Json = nlohmann::ordered_json;

/// With the schema's own names for the fields.
Json to_json(const google::protobuf::Message& message);
/// On one line. A byte that is not UTF-8 is replaced.
std::string as_line(const Json& json);
/// For people: `key: value` lines, and tables for lists of objects. It is safe for a terminal.
std::string as_text(const Json& json);

}  // namespace passerby::runtime
