#include "script/list.hpp"

#include <algorithm>
#include <memory>

#include "memory/arena.hpp"
#include "script/fault.hpp"
#include "script/limits.hpp"
#include "script/value.hpp"

namespace passerby::script {

void List::Bulk::add(const Bulk& element) {
  text_bytes += element.text_bytes;
  elements += 1 + element.elements;
  depth = std::max(depth, element.depth + 1);
}

void List::Bulk::subtract(const Bulk& element) {
  text_bytes -= element.text_bytes;
  elements -= 1 + element.elements;
}

std::string List::Bulk::excess() const {
  if (elements > limits::list_elements)
    return fmt::format("a list may have {} elements at most, with those of the lists in it",
                       limits::list_elements);
  return depth > limits::list_depth ? fmt::format("lists may be nested {} deep at most", limits::list_depth)
                                    : "";
}

Value* List::data() const {
  return shared_ == nullptr ? nullptr : reinterpret_cast<Value*>(shared_ + 1);
}

std::span<const Value> List::elements() const {
  return {data(), size()};
}

std::span<Value> List::to_rearrange() {
  return {data(), size()};
}

bool List::is_ready_for(std::size_t more) const {
  return shared_ == nullptr ? more == 0 : shared_->owners == 1 && shared_->size + more <= shared_->capacity;
}

bool List::prepare(memory::Arena& arena, std::size_t more) {
  if (is_ready_for(more)) return true;
  const bool is_growing = shared_ != nullptr && shared_->owners == 1;
  const std::size_t capacity = size() + std::max(more, is_growing ? size() : 0);
  void* segment = arena.allocate(sizeof(Shared) + capacity * sizeof(Value));
  if (segment == nullptr) return false;
  List copy;
  copy.shared_ = new (segment) Shared{.size = static_cast<std::uint32_t>(size()),
                                      .capacity = static_cast<std::uint32_t>(capacity),
                                      .bulk = bulk()};
  std::uninitialized_copy_n(data(), size(), copy.data());
  *this = std::move(copy);
  return true;
}

std::optional<List> List::remake(memory::Arena& arena, std::span<const Value> elements, Shape shape) {
  void* segment = arena.allocate(sizeof(Shared) + shape.capacity * sizeof(Value));
  if (segment == nullptr) return std::nullopt;
  List list;
  list.shared_ = new (segment) Shared{.capacity = shape.capacity};
  for (const Value& each : elements) list.push(each);
  list.shared_->bulk.depth = shape.depth;
  return list;
}

void List::insert(std::size_t index, Value element) {
  push(std::move(element));
  Value last = std::move(data()[size() - 1]);
  std::move_backward(data() + index, data() + size() - 1, data() + size());
  data()[index] = std::move(last);
}

void List::push(Value element) {
  account_for(element);
  std::construct_at(data() + shared_->size++, std::move(element));
}

Value List::remove(std::size_t index) {
  Value removed = std::move(data()[index]);
  std::move(data() + index + 1, data() + size(), data() + index);
  std::destroy_at(data() + --shared_->size);
  shared_->bulk.subtract(removed.bulk());
  if (size() == 0) shared_->bulk.depth = 1;
  return removed;
}

void List::replace(std::size_t index, Value element) {
  shared_->bulk.subtract(data()[index].bulk());
  account_for(element);
  data()[index] = std::move(element);
}

void List::account_for(const Value& added) {
  shared_->bulk.add(added.bulk());
  if (shared_->bulk.elements > limits::list_elements || shared_->bulk.depth > limits::list_depth)
    throw Fault("{}", shared_->bulk.excess());
}

void List::release() {
  std::destroy_n(data(), size());
  memory::Arena::of(shared_).release(shared_);
}

}  // namespace passerby::script
