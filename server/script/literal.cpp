#include "script/literal.hpp"

#include "script/limits.hpp"
#include "script/list.hpp"

namespace passerby::script {
namespace {

List::Bulk bulk_of(const Literal& literal) {
  List::Bulk bulk;
  if (literal.elements() == nullptr) return bulk;
  bulk.depth = 1;
  for (const Literal& element : *literal.elements()) bulk.add(bulk_of(element));
  return bulk;
}

}  // namespace

Type Literal::type() const {
  if (integer() != nullptr) return Type::integer;
  return text() != nullptr ? Type::text : Type::list;
}

std::string Literal::spelling() const {
  if (integer() != nullptr) return std::to_string(*integer());
  if (text() != nullptr) return '"' + *text() + '"';
  std::string inside;
  for (const Literal& element : *elements()) inside += (inside.empty() ? "" : ", ") + element.spelling();
  return '[' + inside + ']';
}

std::size_t Literal::bytes() const {
  std::size_t total = sizeof(Literal) + (text() != nullptr ? text()->size() : 0);
  if (elements() != nullptr) {
    for (const Literal& element : *elements()) total += element.bytes();
  }
  return total;
}

std::string Literal::excess() const {
  if (text() != nullptr && text()->size() > limits::text_bytes)
    return "a string may have " + std::to_string(limits::text_bytes) + " bytes at most";
  return bulk_of(*this).excess();
}

}  // namespace passerby::script
