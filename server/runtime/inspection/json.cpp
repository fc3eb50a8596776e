#include "runtime/inspection/json.hpp"

#include <algorithm>
#include <sstream>
#include <vector>

#include <google/protobuf/util/json_util.h>

#include "base/unicode.hpp"

namespace passerby::runtime {
namespace {

std::string cell_for(const Json& value) {
  if (value.is_null()) return "-";
  if (!value.is_array()) return value.is_string() ? value.get<std::string>() : as_line(value);
  std::string joined;
  for (const Json& each : value)
    joined += (joined.empty() ? "" : ", ") + (each.is_array() ? as_line(each) : cell_for(each));
  return value.empty() ? "none" : joined;
}

void write_lines(const std::string& text, const std::string& indent, std::string& out) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) out += indent + unicode::printable(line) + '\n';
}

bool fits_a_cell(const Json& value) {
  if (value.is_object()) return value.empty();
  if (value.is_array()) return std::none_of(value.begin(), value.end(), std::mem_fn(&Json::is_object));
  return cell_for(value).find('\n') == std::string::npos;
}

bool fits_a_row(const Json& row) {
  constexpr std::size_t most_columns = 10;
  return row.is_object() && row.size() <= most_columns &&
         std::all_of(row.begin(), row.end(),
                     [](const Json& each) { return each.is_object() || fits_a_cell(each); });
}

void write_table(const Json& rows, const std::string& indent, std::string& out) {
  Json header = Json::object();
  for (const Json& row : rows) {
    for (const auto& member : row.items()) header[member.key()] = member.key();
  }
  std::vector<std::string> lines(rows.size() + 1, indent);
  for (const auto& column : header.items()) {
    std::vector<std::string> cells{column.key()};
    for (const Json& row : rows)
      cells.push_back(unicode::printable(cell_for(row.value(column.key(), Json()))));
    std::size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, unicode::width(cell));
    for (std::size_t line = 0; line < lines.size(); ++line)
      lines[line] += cells[line] + std::string(width + 2 - unicode::width(cells[line]), ' ');
  }
  for (const std::string& line : lines) out += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

void write_value(const Json& value, const std::string& indent, std::string& out);

void write_member(const std::string& key, const Json& value, const std::string& indent, std::string& out) {
  if (key == "message" && value.is_string()) {
    write_lines(value, indent, out);
  } else if (!fits_a_cell(value)) {
    write_lines(key + ':', indent, out);
    write_value(value, indent + "  ", out);
  } else if (!value.is_object()) {
    write_lines(key + ": " + cell_for(value), indent, out);
  }
}

void write_value(const Json& value, const std::string& indent, std::string& out) {
  if (value.is_object()) {
    for (const auto& member : value.items()) write_member(member.key(), member.value(), indent, out);
  } else if (!value.is_array() || fits_a_cell(value)) {
    write_lines(cell_for(value), indent, out);
  } else if (std::all_of(value.begin(), value.end(), fits_a_row)) {
    write_table(value, indent, out);
  } else {
    for (const Json& each : value) {
      if (&each != &value.front()) out += '\n';
      write_value(each, indent, out);
    }
  }
}

}  // namespace

Json to_json(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string text;
  const auto status = google::protobuf::util::MessageToJsonString(message, &text, options);
  if (!status.ok()) throw std::runtime_error("a " + message.GetTypeName() + " has no JSON form");
  return Json::parse(text);
}

std::string as_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string as_text(const Json& json) {
  std::string out;
  write_value(json, "", out);
  return out;
}

}  // namespace passerby::runtime
