#include "script/json.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "script/limits.hpp"

namespace passerby::script {
namespace {

using nlohmann::json;

json tree_of(const Literal& value) {
  if (value.integer() != nullptr) return *value.integer();
  if (value.text() != nullptr) return *value.text();
  json tree = value.elements() != nullptr ? json::array() : json::object();
  if (value.elements() != nullptr) {
    for (const Literal& element : *value.elements()) tree.push_back(tree_of(element));
  } else {
    for (const auto& [key, field] : *value.fields()) tree[key] = tree_of(field);
  }
  return tree;
}

/// It reads events and not a tree, which would have rounded a fraction's digits.
class LiteralReader : public json::json_sax_t {
 public:
  bool null() override { return (!open_.empty() && open_.back()->fields() != nullptr) || add(0); }
  bool boolean(bool value) override { return add(value ? 1 : 0); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override {
    return std::in_range<std::int64_t>(value) ? add(static_cast<std::int64_t>(value))
                                              : add(std::to_string(value));
  }
  bool number_float(number_float_t /*value*/, const string_t& digits) override { return add(digits); }
  bool string(string_t& value) override {
    return value.size() <= limits::text_bytes && add(std::move(value));
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(string_t& value) override {
    key_ = std::move(value);
    return key_.size() <= limits::text_bytes;
  }
  bool start_object(std::size_t /*size*/) override { return add(Literal::Fields()); }
  bool start_array(std::size_t /*size*/) override { return add(Literal::Elements()); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.pop_back();
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const json::exception& /*error*/) override {
    return false;
  }

  Literal root;

 private:
  bool add(Literal value) {
    Literal* place = &root;
    if (!open_.empty() && open_.back()->fields() != nullptr) {
      place = &std::get<Literal::Fields>(*open_.back())[key_];
    } else if (!open_.empty()) {
      place = &std::get<Literal::Elements>(*open_.back()).emplace_back();
    }
    *place = std::move(value);
    if (place->type() >= Type::list) open_.push_back(place);
    return open_.size() <= limits::list_depth;
  }

  std::vector<Literal*> open_;
  std::string key_;
};

}  // namespace

std::string to_json(const Literal& value) {
  return tree_of(value).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::optional<Literal> from_json(std::string_view text) {
  LiteralReader reader;
  if (!json::sax_parse(text, &reader) || !reader.root.excess().empty()) return std::nullopt;
  return std::move(reader.root);
}

}  // namespace passerby::script
