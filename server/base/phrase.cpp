#include "base/phrase.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/endian/conversion.hpp>

#include "base/ensure.hpp"
#include "base/unicode.hpp"

namespace passerby {
namespace {

// A composite's gloss is this byte and the key in eight. Each part follows as its offset, its size and the
// size of its own gloss, in two bytes each, and then that gloss. The least significant byte comes first.
constexpr char composite_mark = '\3';
constexpr std::size_t head_bytes = 9;
constexpr std::size_t part_bytes = 6;
constexpr std::size_t most_gloss_bytes = std::size_t{16} << 10;

constexpr std::string_view quoted_brace = "'{'";

template <std::size_t Bytes>
void store_number(std::string& out, std::uint64_t number) {
  out.resize(out.size() + Bytes);
  boost::endian::endian_store<std::uint64_t, Bytes, boost::endian::order::little>(
      reinterpret_cast<unsigned char*>(&out[out.size() - Bytes]), number);
}

template <std::size_t Bytes>
std::uint64_t take_number(std::string_view& in) {
  const auto* first = reinterpret_cast<const unsigned char*>(in.data());
  in.remove_prefix(Bytes);
  return boost::endian::endian_load<std::uint64_t, Bytes, boost::endian::order::little>(first);
}

/// Visits each placeholder as `(the characters before it, its name)`, and gives those after the last.
template <class Visitor>
std::string_view for_each_placeholder(std::string_view msgid, const Visitor& visit) {
  for (std::size_t open = msgid.find('{'); open != std::string_view::npos;) {
    const std::size_t close = msgid.find('}', open);
    if (close == std::string_view::npos || msgid[open + 1] == '\'') {
      open = msgid.find('{', open + 1);
      continue;
    }
    visit(msgid.substr(0, open), msgid.substr(open + 1, close - open - 1));
    msgid.remove_prefix(close + 1);
    open = msgid.find('{');
  }
  return msgid;
}

}  // namespace

namespace gloss {

/// FNV-1a.
Key key_of(std::string_view msgid) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : msgid) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return Key{hash};
}

std::string escaped(std::string_view characters) {
  return boost::replace_all_copy(std::string(characters), "{", quoted_brace);
}

std::optional<Composite> Composite::of(PhraseView whole) {
  std::string_view rest = whole.gloss;
  if (rest.size() < head_bytes || rest.front() != composite_mark) return std::nullopt;
  rest.remove_prefix(1);
  Composite composite{Key{take_number<8>(rest)}};
  for (std::size_t end = 0; rest.size() >= part_bytes;) {
    const std::size_t offset = take_number<2>(rest);
    const std::size_t size = take_number<2>(rest);
    const std::size_t own = take_number<2>(rest);
    if (offset < end || offset + size > whole.text.size() || own > rest.size()) return std::nullopt;
    composite.parts.push_back({offset, {whole.text.substr(offset, size), rest.substr(0, own)}});
    rest.remove_prefix(own);
    end = offset + size;
  }
  return composite;
}

void Writer::begin(Key key) {
  key_ = key;
  has_overflowed_ = false;
  bytes_.assign(1, composite_mark);
  store_number<8>(bytes_, static_cast<std::uint64_t>(key));
}

void Writer::add(std::size_t offset, PhraseView part) {
  if (key_ == Key::none && (part.gloss.empty() || part.gloss == of_number)) return;
  has_overflowed_ |=
      offset + part.text.size() > UINT16_MAX || bytes_.size() + part.gloss.size() > most_gloss_bytes;
  if (has_overflowed_) return;
  // A loop that keeps adding to a text must not nest it ever deeper.
  if (key_ == Key::none && part.gloss.starts_with(std::string_view(bytes_).substr(0, head_bytes))) {
    for (const Composite::Part& inner : Composite::of(part).value_or(Composite()).parts)
      add(offset + inner.offset, inner.phrase);
    return;
  }
  for (const std::size_t number : {offset, part.text.size(), part.gloss.size()})
    store_number<2>(bytes_, number);
  bytes_ += part.gloss;
}

std::string_view Writer::finish() const {
  return has_overflowed_ || bytes_.size() == head_bytes ? std::string_view() : bytes_;
}

}  // namespace gloss

Phrase phrase(std::string_view msgid, std::initializer_list<PhraseArgument> arguments) {
  std::string text;
  gloss::Writer writer;
  writer.begin(gloss::key_of(msgid));
  const PhraseArgument* next = arguments.begin();
  const std::string_view rest = for_each_placeholder(msgid, [&](std::string_view before, std::string_view) {
    ensure(next != arguments.end(), "each placeholder has an argument");
    writer.add((text += before).size(), *next);
    text += next++->text;
  });
  return {text.append(rest), std::string(writer.finish())};
}

std::string label_of(std::string_view key) {
  const std::size_t first = unicode::offset_of(key, 1);
  return unicode::to_upper(key.substr(0, first)) +
         boost::replace_all_copy(std::string(key.substr(first)), "_", " ");
}

std::vector<std::string> placeholders_of(std::string_view msgid) {
  std::vector<std::string> names;
  for_each_placeholder(msgid, [&](std::string_view, std::string_view name) { names.emplace_back(name); });
  return names;
}

}  // namespace passerby
