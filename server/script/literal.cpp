#include "script/literal.hpp"

#include "script/limits.hpp"
#include "script/list.hpp"

namespace passerby::script {
namespace {

List::Bulk bulk_of(const Literal& literal) {
  List::Bulk bulk;
  if (literal.type() < Type::list) return bulk;
  bulk.depth = 1;
  if (literal.fields() != nullptr) {
    for (const auto& [key, value] : *literal.fields()) {
      bulk.add({});
      bulk.add(bulk_of(value));
    }
    return bulk;
  }
  for (const Literal& element : *literal.elements()) bulk.add(bulk_of(element));
  return bulk;
}

}  // namespace

Type Literal::type() const {
  if (integer() != nullptr) return Type::integer;
  if (text() != nullptr) return Type::text;
  return elements() != nullptr ? Type::list : Type::record;
}

const Literal* Literal::field(std::string_view key) const {
  if (fields() == nullptr) return nullptr;
  const auto found = fields()->find(key);
  return found == fields()->end() ? nullptr : &found->second;
}

std::string Literal::spelling() const {
  if (integer() != nullptr) return std::to_string(*integer());
  if (text() != nullptr) return '"' + *text() + '"';
  std::string inside;
  if (fields() != nullptr) {
    for (const auto& [key, value] : *fields())
      inside.append(inside.empty() ? "" : ", ").append(key).append(": ").append(value.spelling());
    return '{' + inside + '}';
  }
  for (const Literal& element : *elements()) inside += (inside.empty() ? "" : ", ") + element.spelling();
  return '[' + inside + ']';
}

std::size_t Literal::bytes() const {
  std::size_t total = sizeof(Literal) + (text() != nullptr ? text()->size() : 0);
  if (elements() != nullptr) {
    for (const Literal& element : *elements()) total += element.bytes();
  }
  if (fields() != nullptr) {
    for (const auto& [key, value] : *fields()) total += sizeof(Literal) + key.size() + value.bytes();
  }
  return total;
}

std::string Literal::excess() const {
  if (text() != nullptr && text()->size() > limits::text_bytes)
    return "a string may have " + std::to_string(limits::text_bytes) + " bytes at most";
  return bulk_of(*this).excess();
}

}  // namespace passerby::script
