#pragma once

#include <cstdint>

#include "script/fault.hpp"
#include "script/program.hpp"
#include "script/value.hpp"

/// The language's arithmetic and comparison, which fault where C++ would wrap or trap.
namespace passerby::script::arithmetic {

[[noreturn]] inline void overflow() {
  throw Fault("overflow: the result does not fit in 64 bits");
}

inline void check_divisor(std::int64_t divisor) {
  if (divisor == 0) throw Fault("division by zero");
}

inline void add(std::int64_t& target, std::int64_t operand) {
  if (__builtin_add_overflow(target, operand, &target)) overflow();
}

inline void subtract(std::int64_t& target, std::int64_t operand) {
  if (__builtin_sub_overflow(target, operand, &target)) overflow();
}

inline void multiply(std::int64_t& target, std::int64_t operand) {
  if (__builtin_mul_overflow(target, operand, &target)) overflow();
}

inline void divide(std::int64_t& target, std::int64_t divisor) {
  check_divisor(divisor);
  if (target == INT64_MIN && divisor == -1) overflow();
  target /= divisor;
}

inline void remainder(std::int64_t& target, std::int64_t divisor) {
  check_divisor(divisor);
  target = divisor == -1 ? 0 : target % divisor;
}

template <class Operand>
Order order_of(const Operand& a, const Operand& b) {
  if (a < b) return less;
  return a == b ? equal : greater;
}

/// Objects, lists, and values of two types, have no order: they are `equal` or `different`.
inline Order compare(const Value& a, const Value& b) {
  if (a.type() != b.type()) return different;
  if (a.type() == Value::Type::integer) return order_of(a.integer(), b.integer());
  if (a.type() == Value::Type::text) return order_of(a.text().view(), b.text().view());
  return a == b ? equal : different;
}

/// Whether a jump that is taken on the orders in `wanted` is taken.
inline bool satisfies(Order order, std::uint16_t wanted) {
  if (order == not_compared) [[unlikely]] {
    throw Fault("there is no 'compare' before this jump");
  }
  const bool needs_order = ((wanted & less) != 0) != ((wanted & greater) != 0);
  if (order == different && needs_order) [[unlikely]] {
    throw Fault("only two numbers or two strings can be ordered");
  }
  return (order & wanted) != 0;
}

}  // namespace passerby::script::arithmetic
