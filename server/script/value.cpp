#include "script/value.hpp"

#include <iterator>

#include "base/state_hash.hpp"
#include "script/fault.hpp"

namespace passerby::script {
namespace {

const char* describe(Value::Type type) {
  switch (type) {
    case Value::Type::integer: return "a number";
    case Value::Type::text: return "a string";
    case Value::Type::object: return "an object";
  }
  return "";
}

}  // namespace

void Value::append_to(std::string& out) const {
  switch (type_) {
    case Type::integer: fmt::format_to(std::back_inserter(out), "{}", number_); break;
    case Type::text: out += text_.view(); break;
    case Type::object: fmt::format_to(std::back_inserter(out), "<object {}>", number_); break;
  }
}

void Value::add_to(StateHash& hash) const {
  if (type_ == Type::text) {
    hash.add(type_, text_.view());
  } else {
    hash.add(type_, number_);
  }
}

void Value::wrong_type(Type wanted) const {
  throw Fault("expected {}, and got {}", describe(wanted), describe(type_));
}

}  // namespace passerby::script
