#include "runtime/debugging/expression.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "script/fault.hpp"
#include "script/vm/arithmetic.hpp"

namespace passerby::runtime::debugging {
namespace {

/// From the loosest to the tightest. One that begins another comes after it.
const std::vector<std::vector<std::string_view>>& operators() {
  static const std::vector<std::vector<std::string_view>> levels{
      {"||"}, {"&&"}, {"==", "!=", "<=", ">=", "<", ">", "="}, {"+", "-"}, {"*", "/", "%"}};
  return levels;
}

std::optional<bool> truth_of(std::string_view sign, const Json& left, const Json& right) {
  if (sign == "||") return left != 0 || right != 0;
  if (sign == "&&") return left != 0 && right != 0;
  if (sign == "==" || sign == "=" || sign == "!=") return (left == right) == (sign != "!=");
  if (sign.front() != '<' && sign.front() != '>') return std::nullopt;
  if (left.is_structured() || right.is_structured() || left.is_string() != right.is_string())
    throw Mistake("only two numbers or two strings can be ordered");
  return left == right ? sign.ends_with('=') : (left < right) == sign.starts_with('<');
}

Json combine(std::string_view sign, const Json& left, const Json& right) {
  if (const std::optional<bool> truth = truth_of(sign, left, right)) return std::int64_t{*truth};
  if (!left.is_number() || !right.is_number()) throw Mistake(fmt::format("'{}' takes numbers", sign));
  namespace arithmetic = script::arithmetic;
  auto result = left.get<std::int64_t>();
  const auto operand = right.get<std::int64_t>();
  if (sign == "+") arithmetic::add(result, operand);
  if (sign == "-") arithmetic::subtract(result, operand);
  if (sign == "*") arithmetic::multiply(result, operand);
  if (sign == "/") arithmetic::divide(result, operand);
  if (sign == "%") arithmetic::remainder(result, operand);
  return result;
}

class Evaluation {
 public:
  Evaluation(std::string_view text, const Vantage& from) : rest_(text), from_(from) {}

  Json whole() {
    Json value = binary(0);
    if (!unicode::trimmed(rest_).empty()) throw Mistake(fmt::format("expected an operator at '{}'", rest_));
    return value;
  }

 private:
  bool take(std::string_view sign) {
    rest_ = unicode::trimmed(rest_);
    const bool is_next = rest_.starts_with(sign);
    if (is_next) rest_.remove_prefix(sign.size());
    return is_next;
  }

  Json up_to(std::string_view closing) {
    Json value = binary(0);
    if (!take(closing)) throw Mistake(fmt::format("expected '{}'", closing));
    return value;
  }

  Json binary(std::size_t level) {
    if (level == operators().size()) return operand();
    for (Json value = binary(level + 1);;) {
      const auto sign = std::ranges::find_if(operators()[level], [this](auto each) { return take(each); });
      if (sign == operators()[level].end()) return value;
      const bool is_decided = (*sign == "&&" && value == 0) || (*sign == "||" && value != 0);
      const bool was_skipping = std::exchange(is_skipping_, is_skipping_ || is_decided);
      const Json right = binary(level + 1);
      is_skipping_ = was_skipping;
      if (!is_skipping_) value = combine(*sign, value, right);
    }
  }

  std::string word(std::string_view also_ends = "") {
    const std::size_t end = rest_.find_first_of(fmt::format(" \t\n()[]<>=!&|+-*/%\"{}", also_ends));
    const std::string_view taken = rest_.substr(0, end);
    if (taken.empty()) throw Mistake("expected a name, a number or a string");
    rest_.remove_prefix(taken.size());
    return std::string(taken);
  }

  Json operand() {
    if (take("-")) return is_skipping_ ? operand() : combine("-", 0, operand());
    Json value = atom();
    for (bool is_index = false; (is_index = take("[")) || take(".");) {
      const Json key = is_index ? up_to("]") : Json(word("."));
      if (is_skipping_) continue;
      std::optional<Json> inner = from_.member(value, key.is_string() ? key.get<std::string>() : key.dump());
      if (!inner) throw Mistake(fmt::format("{} has no {}", from_.show(value), from_.show(key)));
      value = std::move(*inner);
    }
    return value;
  }

  Json atom() {
    if (take("(")) return up_to(")");
    if (take("\"")) {
      const std::string_view text = rest_.substr(0, rest_.find('"'));
      rest_.remove_prefix(text.size());
      if (!take("\"")) throw Mistake("the string has no closing '\"'");
      return text;
    }
    const std::string name = word();
    if (Json number = Json::parse(name, nullptr, false); number.is_number_integer()) return number;
    std::optional<Json> value = is_skipping_ ? Json(0) : from_.read(name);
    if (!value) throw Mistake(fmt::format("'{}' means nothing here", name));
    return std::move(*value);
  }

  std::string_view rest_;
  const Vantage& from_;
  /// In the operand of an `&&` or an `||` that is decided without it.
  bool is_skipping_ = false;
};

}  // namespace

Json evaluate(std::string_view expression, const Vantage& from) try {
  // Which also bounds how deep it is nested.
  constexpr std::size_t longest = 1000;
  if (expression.size() > longest) throw Mistake(fmt::format("an expression has {} bytes at most", longest));
  return Evaluation(expression, from).whole();
} catch (const script::Fault& fault) {
  throw Mistake(fault.what());
}

std::string fill_in(std::string_view text, const Vantage& from) {
  std::string filled;
  for (std::size_t open = 0; (open = text.find_first_of("{}")) != std::string_view::npos;) {
    filled += text.substr(0, open);
    const std::size_t close = text.find('}', open + 1);
    const bool is_doubled = open + 1 < text.size() && text[open + 1] == text[open];
    if (is_doubled || text[open] == '}' || close == std::string_view::npos) {
      filled += text[open];
      text.remove_prefix(open + (is_doubled ? 2 : 1));
      continue;
    }
    try {
      const Json value = evaluate(text.substr(open + 1, close - open - 1), from);
      filled += value.is_string() ? value.get<std::string>() : from.show(value);
    } catch (const Mistake& mistake) {
      filled += fmt::format("<{}>", mistake.what());
    }
    text.remove_prefix(close + 1);
  }
  return filled.append(text);
}

}  // namespace passerby::runtime::debugging
