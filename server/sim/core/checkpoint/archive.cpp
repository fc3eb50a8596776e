#include "sim/core/checkpoint/archive.hpp"

#include <cstring>

#include "sim/core/scripting/packed_value.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::sim {
namespace {

/// `find` gives the game's for a name.
template <class Definition, class Finder>
void transfer_by_name(Archive& archive, const Definition*& definition, std::string Definition::* name,
                      const Finder& find) {
  if (!archive.pass(definition != nullptr)) return;
  definition = find(archive.pass(definition != nullptr ? definition->*name : std::string()));
  if (definition == nullptr) Archive::damaged();
}

}  // namespace

void Archive::damaged() {
  throw std::runtime_error("the checkpoint is damaged, or is of another game");
}

std::string Archive::finish() && {
  if (!unread_.empty()) damaged();
  return std::move(written_);
}

std::size_t Archive::count(std::size_t elements) {
  const std::size_t size = pass(elements);
  if (is_reading_ && size > unread_.size()) damaged();
  return size;
}

/// A zigzag varint.
std::int64_t Archive::number(std::int64_t value) {
  if (!is_reading_) {
    std::uint64_t rest = (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
    for (; rest >= 0x80; rest >>= 7) written_ += static_cast<char>(rest | 0x80);
    written_ += static_cast<char>(rest);
    return value;
  }
  std::uint64_t whole = 0;
  for (int shift = 0; shift < 64 && !unread_.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(unread_.front());
    unread_.remove_prefix(1);
    whole |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return static_cast<std::int64_t>((whole >> 1) ^ (0 - (whole & 1)));
  }
  damaged();
}

std::string_view Archive::piece(std::string_view written) {
  const std::size_t size = count(written.size());
  if (!is_reading_) written_ += written;
  return is_reading_ ? std::exchange(unread_, unread_.substr(size)).substr(0, size) : written;
}

void Archive::bytes(void* first, std::size_t size) {
  const std::string_view read = piece({static_cast<const char*>(first), size});
  if (read.size() != size) damaged();
  if (is_reading_) std::memcpy(first, read.data(), size);
}

void Archive::message(google::protobuf::MessageLite& whole) {
  if (is_reading_) {
    const std::string_view read = piece({});
    if (!whole.ParseFromArray(read.data(), static_cast<int>(read.size()))) damaged();
    return;
  }
  const std::size_t size = count(whole.ByteSizeLong());
  written_.resize(written_.size() + size);
  whole.SerializeWithCachedSizesToArray(
      reinterpret_cast<std::uint8_t*>(written_.data() + written_.size() - size));
}

void Archive::enrol(const void* part) {
  parts_.add(part, const_cast<void*>(part), is_reading_);
}

void* Archive::pointer(const void* part) {
  void* read = nullptr;
  is_new(part, parts_, [&](void* known) { read = known; });
  return read;
}

void Archive::transfer(std::string& text) {
  const std::string_view read = piece(text);
  if (is_reading_) text = read;
}

void Archive::transfer(std::optional<Refusal>& refusal) {
  if (!pass(refusal.has_value())) return;
  const std::string code = pass(std::string(refusal ? refusal->code() : ""));
  Phrase reason = refusal ? refusal->reason() : Phrase("");
  (*this)(reason.text, reason.gloss);
  refusal.emplace(code, std::move(reason));
}

void Archive::transfer(const NpcKind*& kind) {
  transfer_by_name(*this, kind, &NpcKind::key,
                   [this](const auto& key) { return find_in(content_.npc_kinds, key); });
}

void Archive::transfer(const Personality*& personality) {
  transfer_by_name(*this, personality, &Personality::name,
                   [this](const auto& name) { return content_.find_personality(name); });
}

void Archive::transfer(const world::ShopDefinition*& shop) {
  transfer_by_name(*this, shop, &world::ShopDefinition::key,
                   [this](const auto& key) { return find_in(content_.shops, key); });
}

void Archive::transfer(const world::StatusDefinition*& status) {
  transfer_by_name(*this, status, &world::StatusDefinition::key,
                   [this](const auto& key) { return find_in(content_.statuses, key); });
}

void Archive::transfer(script::Literal& literal) {
  const records::ScriptValue packed = pass(pack(literal));
  if (is_reading_) literal = to_literal(packed);
}

void Archive::transfer(memory::Text& text) {
  if (!is_new(text.view().data(), texts_, [&](const memory::Text& known) { text = known; })) return;
  const std::string_view characters = piece(text.phrase().text);
  const std::string_view gloss = piece(text.phrase().gloss);
  if (is_reading_) text = *got(memory::Text::make(*arena_, {characters, gloss}));
  texts_.add(text.view().data(), text, is_reading_);
}

/// What a change to a list weighs depends on its room, and on whether it is shared.
void Archive::list(script::List& elements) {
  const void* identity = elements.elements().data();
  if (!is_new(identity, lists_, [&](const script::List& known) { elements = known; })) return;
  const std::size_t size = count(elements.size());
  const script::List::Shape shape = pass(elements.shape());
  if (is_reading_) {
    std::vector<script::Value> values(size);
    for (script::Value& each : values) transfer(each);
    if (shape.capacity < size) damaged();
    elements = *got(script::List::remake(*arena_, values, shape));
  } else {
    for (const script::Value& each : elements.elements()) (*this)(each);
  }
  lists_.add(identity, is_reading_ ? elements : script::List(), is_reading_);
}

void Archive::transfer(script::Value& value) {
  using script::Type;
  using script::Value;
  if (is_reading_) value = Value();
  const Type type = pass(value.type());
  if (type == Type::integer) {
    transfer(value.integer());
  } else if (type == Type::object) {
    is_reading_ ? void(value = Value(pass(ObjectId::none))) : (*this)(value.object());
  } else if (type == Type::text) {
    is_reading_ ? void(value = Value(pass(memory::Text()))) : (*this)(value.text());
  } else {
    if (is_reading_) value = type == Type::list ? Value(script::List()) : Value(script::Record());
    list(type == Type::list ? value.list() : value.record().pairs);
  }
}

/// A variable that holds one shares it with the image.
void Archive::enrol_constant(const script::Value& value) {
  using script::Type;
  if (value.type() == Type::text) texts_.add(value.text().view().data(), value.text(), is_reading_);
  if (value.type() < Type::list) return;
  lists_.add(value.parts().data(), value.type() == Type::list ? value.list() : value.record().pairs,
             is_reading_);
  for (const script::Value& part : value.parts()) enrol_constant(part);
}

void Archive::transfer(script::ImageRef& image) {
  if (!is_new(image.get(), images_, [&](const script::ImageRef& known) { image = known; })) return;
  std::shared_ptr<const script::Program> its = program(image ? image->shared_program() : nullptr);
  if (is_reading_) image = got(script::Image::load(std::move(its), *arena_));
  images_.add(image.get(), image, is_reading_);
  for (const script::Value& each : std::span(image->constants(), image->program().constants.size()))
    enrol_constant(each);
}

/// One that a reload has replaced, and that some fiber still runs, is written whole.
std::shared_ptr<const script::Program> Archive::program(
    const std::shared_ptr<const script::Program>& written) {
  const auto& all = content_.programs;
  const auto is_it = [&](const auto& each) {
    return written && each->fingerprint == written->fingerprint && each->name == written->name;
  };
  if (const std::size_t id = pass<std::size_t>(std::ranges::find_if(all, is_it) - all.begin());
      id < all.size())
    return all[id];

  const auto made = std::make_shared<script::Program>();
  const script::Program& old = written ? *written : *made;
  (*this)(old.name, old.code, old.quick, old.prospects, old.sites, old.arguments, old.constants,
          old.phrasings, old.fiber_variables, old.self_variables, old.self_slots, old.parameters,
          old.shared_variables, old.scratch_registers, old.main, old.handlers, old.forks, old.routines,
          old.fields, old.fingerprint);
  std::vector<std::pair<std::string, std::string>> files;
  for (const SourceFile& file : old.files) files.emplace_back(file.path(), file.text());
  for (auto& [path, text] : pass(std::move(files)))
    made->files.emplace_back(std::move(path), std::move(text));
  return written ? written : made;
}

}  // namespace passerby::sim
