#pragma once

#include <google/protobuf/message_lite.h>

#include <boost/pfr/core.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/refusal.hpp"
#include "memory/array.hpp"
#include "memory/slab.hpp"
#include "script/literal.hpp"
#include "script/value.hpp"
#include "script/vm/image.hpp"

namespace passerby::world {
struct ShopDefinition;
struct StatusDefinition;
}  // namespace passerby::world

namespace passerby::sim {

struct Content;
struct NpcKind;
struct Personality;

template <class Part>
concept Scalar = (std::is_integral_v<Part> || std::is_enum_v<Part>) && sizeof(Part) <= sizeof(std::int64_t);

/// Writes a zone's **checkpoint**, or reads one back. One description of each part serves for both.
///
/// That is its member `checkpoint(Archive&)`, or else the fields that its `state()` ties together. A plain
/// struct, a container or a message needs none. Only the build that wrote a checkpoint can read it.
class Archive : Pinned {
 public:
  /// Thrown by a part that is, for a tick or so, in a state which it cannot write.
  struct NotNow {};

  explicit Archive(const Content& content) : content_(content) {}
  /// Reading throws `std::runtime_error` if the bytes do not fit, or the zone's memory does not.
  Archive(const Content& content, std::string_view bytes)
      : content_(content), is_reading_(true), unread_(bytes) {}

  [[nodiscard]] bool is_reading() const { return is_reading_; }
  /// Before any part that lies in it.
  void use(memory::Arena& arena) { arena_ = &arena; }
  [[nodiscard]] std::string finish() &&;

  template <class... Parts>
  void operator()(Parts&&... parts) {
    // What is read into was never constant, but `state()` gives it so.
    (transfer(const_cast<std::remove_cvref_t<Parts>&>(parts)), ...);
  }

  /// Gives what is written, or what is read in its place.
  template <class Part>
  Part pass(Part part) {
    transfer(part);
    return part;
  }

  /// The same for the size of something, each of whose elements takes a byte at least.
  std::size_t count(std::size_t elements);

  /// From now on, pointers to it can be transferred. One to anything else is read as null.
  void enrol(const void* part);

  /// For a list that owns elements from a slab: makes and enrols them, and leaves them blank.
  template <class List>
  void make_elements(List& list) {
    using Element = typename List::value_type;
    const auto held = static_cast<std::size_t>(std::distance(list.begin(), list.end()));
    auto next = list.begin();
    for (std::size_t left = count(held); left > 0; --left) {
      Element* element = is_reading_ ? nullptr : &*next++;
      const memory::BinId bin = pass(element != nullptr ? arena_->bin_of(element) : memory::BinId{});
      if (is_reading_) list.push_back(*(element = new (got(arena_->allocate(bin))) Element));
      enrol(element);
    }
  }

  template <class Made>
  static Made got(Made made) {
    if (!made) throw std::runtime_error("the checkpoint does not fit in zone_memory_mb");
    return made;
  }

  [[nodiscard]] memory::Arena& arena() const { return *arena_; }
  [[noreturn]] static void damaged();

 private:
  void transfer(std::string& text);
  void transfer(memory::Text& text);
  void transfer(script::Value& value);
  void transfer(script::Literal& literal);
  void transfer(script::ImageRef& image);
  void transfer(std::optional<Refusal>& refusal);
  // What the game defines goes by its name.
  void transfer(const NpcKind*& kind);
  void transfer(const Personality*& personality);
  void transfer(const world::ShopDefinition*& shop);
  void transfer(const world::StatusDefinition*& status);

  template <class Part>
  void transfer(Part& part) {
    if constexpr (requires { part.checkpoint(*this); }) {
      part.checkpoint(*this);
    } else if constexpr (Scalar<Part>) {
      // Writing must not store even the same value, since other zones share some of what it goes through.
      if (const std::int64_t read = number(static_cast<std::int64_t>(part)); is_reading_)
        part = static_cast<Part>(read);
    } else if constexpr (std::is_pointer_v<Part>) {
      if (void* read = pointer(part); is_reading_) part = static_cast<Part>(read);
    } else if constexpr (std::derived_from<Part, google::protobuf::MessageLite>) {
      message(part);
    } else if constexpr (requires { std::tuple_size<decltype(part.state())>::value; }) {
      tied(part.state());
    } else if constexpr (requires { std::tuple_size<Part>::value; }) {
      std::apply(std::ref(*this), part);
    } else if constexpr (requires { part.clear(); }) {
      collection(part);
    } else if constexpr (std::is_aggregate_v<Part>) {
      std::apply(std::ref(*this), boost::pfr::structure_tie(part));
    } else {
      static_assert(std::is_trivially_copyable_v<Part>, "it needs a member `checkpoint`");
      bytes(&part, sizeof(part));
    }
  }

  template <class Part>
  void transfer(std::optional<Part>& part) {
    if (pass(part.has_value())) {
      transfer(part ? *part : part.emplace());
    } else if (is_reading_) {
      part.reset();
    }
  }

  template <class Part>
  void transfer(std::unique_ptr<Part>& part) {
    if (!pass(part != nullptr)) return;
    if (is_reading_) part = std::make_unique<Part>();
    transfer(*part);
  }

  template <class Part>
  void transfer(memory::Owned<Part>& part) {
    if (!pass(part != nullptr)) return;
    if (is_reading_) part.reset(new (got(arena_->allocate(sizeof(Part)))) Part());
    transfer(*part);
  }

  /// Those that shared one still do.
  template <class Part>
  void transfer(std::shared_ptr<Part>& part) {
    if (!is_new(part.get(), shared_,
                [&](const auto& known) { part = std::static_pointer_cast<Part>(known); }))
      return;
    if (is_reading_) part = std::make_shared<std::remove_const_t<Part>>();
    shared_.add(part.get(), std::const_pointer_cast<std::remove_const_t<Part>>(part), is_reading_);
    (*this)(*part);
  }

  template <class Element>
  void transfer(memory::Array<Element>& array) {
    const std::size_t size = count(array.size());
    if (is_reading_) array = *got(memory::Array<Element>::make(*arena_, size));
    for (Element& each : array) transfer(each);
  }

  template <class... Fields>
  void tied(std::tuple<Fields...> fields) {
    static_assert((std::is_lvalue_reference_v<Fields> && ...),
                  "a state that is worked out needs a `checkpoint`");
    std::apply(std::ref(*this), fields);
  }

  template <class Collection>
  void collection(Collection& all) {
    using Element = typename Collection::value_type;
    constexpr bool is_intrusive = requires { typename Collection::node_traits; };
    const std::size_t size = count(static_cast<std::size_t>(std::distance(all.begin(), all.end())));
    if (!is_reading_) {
      for (const Element& each : all) {
        if constexpr (is_intrusive) {
          pointer(&each);
        } else {
          (*this)(each);
        }
      }
      return;
    }
    all.clear();
    for (std::size_t index = 0; index < size; ++index) {
      if constexpr (is_intrusive) {
        all.push_back(*static_cast<Element*>(got(pointer(nullptr))));
      } else if constexpr (requires { typename Collection::mapped_type; }) {
        auto key = pass(typename Collection::key_type{});
        transfer(all.emplace_hint(all.end(), std::piecewise_construct, std::forward_as_tuple(std::move(key)),
                                  std::tuple())
                     ->second);
      } else if constexpr (requires { typename Collection::key_type; }) {
        all.insert(pass(Element{}));
      } else {
        transfer(all.emplace_back());
      }
    }
  }

  /// Numbers things in the order in which they are first met, which is the same in writing and in reading.
  template <class Thing>
  struct Table {
    void add(const void* identity, Thing thing, bool is_reading) {
      is_reading ? void(things.push_back(std::move(thing))) : void(numbers.try_emplace(identity, size));
      ++size;
    }

    boost::unordered_flat_map<const void*, std::size_t> numbers;
    std::vector<Thing> things;
    std::size_t size = 0;
  };

  /// Whether its content is to follow. Otherwise it is null, or was met before and is given to `take`.
  template <class Thing, class Taker>
  bool is_new(const void* identity, const Table<Thing>& table, const Taker& take) {
    enum Mark : std::size_t { null, fresh, known };
    const auto found =
        is_reading_ || identity == nullptr ? table.numbers.end() : table.numbers.find(identity);
    const std::size_t mark =
        pass(found != table.numbers.end() ? known + found->second : (identity == nullptr ? null : fresh));
    if (is_reading_ && mark >= known) take(table.things.at(mark - known));
    return mark == fresh;
  }

  std::int64_t number(std::int64_t value);
  void bytes(void* first, std::size_t size);
  std::string_view piece(std::string_view written);
  void message(google::protobuf::MessageLite& whole);
  void* pointer(const void* part);
  void list(script::List& elements);
  void enrol_constant(const script::Value& value);
  std::shared_ptr<const script::Program> program(const std::shared_ptr<const script::Program>& written);

  const Content& content_;
  memory::Arena* arena_ = nullptr;
  bool is_reading_ = false;
  std::string written_;
  std::string_view unread_;

  Table<void*> parts_;
  Table<std::shared_ptr<void>> shared_;
  Table<memory::Text> texts_;
  Table<script::List> lists_;
  Table<script::ImageRef> images_;
};

}  // namespace passerby::sim
