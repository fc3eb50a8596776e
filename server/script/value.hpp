#pragma once

#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "base/ids.hpp"
#include "memory/text.hpp"
#include "script/list.hpp"
#include "script/literal.hpp"
#include "script/record.hpp"
#include "script/type.hpp"

namespace passerby {
class StateHash;
}

namespace passerby::script {

/// What a variable holds. Asking for another type than it has is a `Fault`.
class Value {
 public:
  using Type = script::Type;

  Value() : number_(0) {}
  explicit Value(std::int64_t integer) : number_(integer) {}
  explicit Value(ObjectId object) : type_(Type::object), number_(static_cast<std::int64_t>(object)) {}
  explicit Value(memory::Text text) : type_(Type::text), text_(std::move(text)) {}
  explicit Value(List list) : type_(Type::list), list_(std::move(list)) {}
  explicit Value(Record record) : type_(Type::record), record_(std::move(record)) {}

  /// Nothing if the arena refuses. The literal must be within the language's limits.
  static std::optional<Value> from(const Literal& literal, memory::Arena& arena,
                                   Author author = Author::stranger);

  Value(const Value& other) noexcept { adopt(other); }
  Value(Value&& other) noexcept { adopt(std::move(other)); }

  Value& operator=(Value other) noexcept {
    drop();
    adopt(std::move(other));
    return *this;
  }

  ~Value() { drop(); }

  [[nodiscard]] Type type() const { return type_; }

  [[nodiscard]] std::int64_t integer() const {
    require(Type::integer);
    return number_;
  }

  /// For arithmetic in place.
  [[nodiscard]] std::int64_t& integer() {
    require(Type::integer);
    return number_;
  }

  [[nodiscard]] const memory::Text& text() const {
    require(Type::text);
    return text_;
  }

  [[nodiscard]] ObjectId object() const {
    require(Type::object);
    return static_cast<ObjectId>(number_);
  }

  [[nodiscard]] const List& list() const {
    require(Type::list);
    return list_;
  }

  [[nodiscard]] List& list() {
    require(Type::list);
    return list_;
  }

  [[nodiscard]] const Record& record() const {
    require(Type::record);
    return record_;
  }
  [[nodiscard]] Record& record() {
    require(Type::record);
    return record_;
  }
  /// A list's elements, or a record's keys and values in turn. Other values have none.
  [[nodiscard]] std::span<const Value> parts() const;
  /// A reference is a fault.
  [[nodiscard]] Literal to_literal() const;
  [[nodiscard]] List::Bulk bulk() const;
  bool operator==(const Value& other) const;

  /// As `print` and `{x}` show it. It stops early once `out` is longer than any string may be.
  void append_to(std::string& out) const;
  /// The same, for a text whose gloss is being written.
  void append_to(std::string& out, gloss::Writer& gloss) const;
  void add_to(StateHash& hash) const;

 private:
  void require(Type wanted) const {
    if (type_ != wanted) [[unlikely]] {
      wrong_type(wanted);
    }
  }

  [[noreturn]] void wrong_type(Type wanted) const;

  template <class Other>
  void adopt(Other&& other) {
    type_ = other.type_;
    if (type_ < Type::text) {
      number_ = other.number_;
    } else if (type_ == Type::text) {
      new (&text_) memory::Text(std::forward<Other>(other).text_);
    } else if (type_ == Type::list) {
      new (&list_) List(std::forward<Other>(other).list_);
    } else {
      new (&record_) Record(std::forward<Other>(other).record_);
    }
  }

  void drop() {
    if (type_ < Type::text) return;
    if (type_ == Type::text) {
      text_.~Text();
    } else if (type_ == Type::list) {
      list_.~List();
    } else {
      record_.~Record();
    }
  }

  Type type_ = Type::integer;
  union {
    std::int64_t number_;
    memory::Text text_;
    List list_;
    Record record_;
  };
};

}  // namespace passerby::script
