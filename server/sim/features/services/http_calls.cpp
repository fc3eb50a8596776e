#include "sim/features/services/http_calls.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "script/fault.hpp"
#include "script/json.hpp"

namespace passerby::sim {
namespace {

using script::Fault;
using script::Literal;

constexpr std::array methods{"GET", "POST", "PUT", "PATCH", "DELETE"};
/// They decide where a request goes, who it is from, or where it ends.
constexpr std::array servers_headers{
    "authorization",   "connection", "content-length",    "content-type", "cookie", "expect", "host",
    "idempotency-key", "te",         "transfer-encoding", "upgrade"};

bool is_unreserved(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
         std::string_view("-._~").find(byte) != std::string_view::npos;
}

std::string plain_text_of(const Literal& value) {
  if (value.type() >= script::Type::list)
    throw Fault("expected a number or a string, and got {}", describe(value.type()));
  return value.text() != nullptr ? *value.text() : value.spelling();
}

std::string percent_encoded(std::string_view text) {
  std::string out;
  for (const char byte : text)
    out +=
        is_unreserved(byte) ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  return out;
}

const Literal::Fields& fields_in(const Literal& value, std::string_view what) {
  if (value.fields() == nullptr) throw Fault("{} must be a record", what);
  return *value.fields();
}

/// Scripts have neither booleans nor fractions. So the fields of these names, at any depth, are converted.
void convert_fields(nlohmann::json& tree, const Literal& names, bool to_boolean) {
  if (names.elements() == nullptr) throw Fault("'booleans' and 'decimals' are lists of fields' names");
  if (!tree.is_structured()) return;
  for (const auto& [key, field] : tree.items()) {
    if (field.is_structured() || std::ranges::count(*names.elements(), Literal(key)) == 0) {
      convert_fields(field, names, to_boolean);
    } else if (to_boolean) {
      field = field != 0;
    } else if (field.is_string()) {
      field = nlohmann::json::parse(field.get<std::string>(), nullptr, false);
      if (!field.is_number()) throw Fault("the field '{}' is no decimal", unicode::printable(key));
    }
  }
}

bool add_headers(const Literal& headers, records::HttpCall& call) {
  for (const auto& [name, value] : fields_in(headers, "'headers'")) {
    if (name.empty() || !std::ranges::all_of(name, is_unreserved) ||
        std::ranges::count(servers_headers, unicode::fold(name)) > 0)
      throw Fault("a script cannot set the header '{}'", unicode::printable(name));
    records::HttpCall::Header& header = *call.add_headers();
    header.set_name(name);
    header.set_value(plain_text_of(value));
    if (std::ranges::any_of(header.value(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }))
      return false;
  }
  return true;
}

}  // namespace

std::optional<std::string> target_of(const Literal& path) {
  Literal::Elements segments;
  if (path.elements() != nullptr) segments = *path.elements();
  if (path.text() != nullptr) {
    std::string_view rest = *path.text();
    if (rest.find_first_of("?#") != std::string_view::npos)
      throw Fault("a query goes into the option 'query'");
    for (rest.remove_prefix(rest.starts_with('/') ? 1 : 0); !rest.empty();) {
      const std::string_view segment = rest.substr(0, rest.find('/'));
      segments.emplace_back(std::string(segment));
      rest.remove_prefix(std::min(segment.size() + 1, rest.size()));
    }
  } else if (path.elements() == nullptr) {
    throw Fault("a path is a string or a list, and got {}", describe(path.type()));
  }
  std::string target;
  for (const Literal& each : segments) {
    const std::string segment = plain_text_of(each);
    if (segment.empty() || segment == "." || segment == "..") return std::nullopt;
    target += '/' + percent_encoded(segment);
  }
  return path.text() != nullptr && path.text()->ends_with('/') ? target + '/' : target;
}

bool apply_options(const Literal& options, records::HttpCall& call) {
  for (const auto& [name, value] : fields_in(options, "the options")) {
    if (name == "body") {
      call.set_json(script::to_json(value));
    } else if (name == "booleans" || name == "decimals") {
      // Both come after `body`.
      if (!call.has_json()) continue;
      nlohmann::json tree = nlohmann::json::parse(call.json());
      convert_fields(tree, value, name == "booleans");
      call.set_json(tree.dump());
    } else if (name == "method") {
      call.set_method(unicode::to_upper(plain_text_of(value)));
      if (std::ranges::count(methods, call.method()) == 0)
        throw Fault("the method is GET, POST, PUT, PATCH or DELETE");
    } else if (name == "query") {
      char separator = '?';
      for (const auto& [key, each] : fields_in(value, "'query'"))
        *call.mutable_target() +=
            std::exchange(separator, '&') + percent_encoded(key) + '=' + percent_encoded(plain_text_of(each));
    } else if (name != "headers") {
      throw Fault("there is no option '{}'; there are body, booleans, decimals, headers, method and query",
                  unicode::printable(name));
    } else if (!add_headers(value, call)) {
      return false;
    }
  }
  if (call.method().empty()) call.set_method(call.has_json() ? "POST" : "GET");
  return true;
}

}  // namespace passerby::sim
