#include "script/assembler/symbols.hpp"

#include <fmt/core.h>

namespace passerby::script {
namespace {

constexpr std::size_t most_words_compared = 1'000'000;

}  // namespace

void Symbols::fail(const Token& at, const std::string& message) const {
  throw SourceError(program_.locate(site(at)), message);
}

void Symbols::lack(const Token& at, const std::string& message, const std::string& hint) const {
  throw SourceError(program_.locate(site(at)), message + hint, may_be_a_part_ && hint.empty());
}

template <class Meaning>
std::optional<Meaning> Symbols::look_up(const Table<Meaning>& table, std::string_view name,
                                        const Token& at) const {
  const auto entry = table.find(name);
  if (entry == table.end()) return std::nullopt;
  const std::map<std::uint32_t, Meaning>& by_file = entry->second;
  if (const auto own = by_file.find(file_); own != by_file.end()) return own->second;
  const auto& [first_file, first] = *by_file.begin();
  for (const auto& [file, meaning] : by_file) {
    if (first_file == 0 || meaning == first) continue;
    fail(at, fmt::format("'{}' is declared in both {} and {}", name, program_.files[first_file].path(),
                         program_.files[file].path()));
  }
  return first;
}

template <class Meaning>
Guess Symbols::guess_among(const Table<Meaning>& table, std::string_view word) const {
  Guess best = guess(word);
  if ((words_compared_ += table.size()) < most_words_compared) best.consider_keys(table);
  return best;
}

Guess Symbols::guess(std::string_view word) const {
  constexpr std::size_t built_in_words = 200;
  return Guess((words_compared_ += built_in_words) < most_words_compared ? word : "");
}

Guess Symbols::guess_name(std::string_view word, const Token& at) const {
  Guess best = guess_among(names_, word);
  if (const Stretch* stretch = stretch_at(at)) best.consider_keys(*stretch);
  for (const auto& [key, operand] : private_names_) {
    if (key.first == file_) best.consider(key.second);
  }
  return best;
}

const Symbols::Stretch* Symbols::stretch_at(const Token& token) const {
  const auto after = stretches_.upper_bound(site(token));
  return after == stretches_.begin() || std::prev(after)->first.file != file_ ? nullptr
                                                                              : &std::prev(after)->second;
}

LabelIndex Symbols::declare_label(const Token& name) {
  if (!labels_[name.value].emplace(file_, label_count()).second)
    fail(name, name.value.starts_with('.') ? "another has this title already"
                                           : fmt::format("the label '{}' is already defined", name.spelling));
  label_sites_.push_back(site(name));
  return static_cast<LabelIndex>(label_count() - 1);
}

LabelIndex Symbols::label(const Token& name) const {
  if (name.kind != Token::Kind::word) fail(name, "expected a label");
  const std::optional<LabelIndex> found = look_up(labels_, name.value, name);
  if (!found)
    lack(name, fmt::format("unknown label '{}'", name.spelling), guess_among(labels_, name.value).hint());
  return *found;
}

void Symbols::declare(const Token& name, Operand operand) {
  if (!names_[name.value].emplace(file_, Declared{operand, site(name)}).second)
    fail(name, fmt::format("'{}' is already declared", name.spelling));
}

std::optional<Declared> Symbols::declaration_of(std::string_view name, const Token& at) const {
  if (const Stretch* stretch = stretch_at(at); stretch != nullptr && stretch->contains(name)) {
    const auto next = stretches_.upper_bound(site(at));
    Declared local = stretch->find(name)->second;
    local.known_until =
        next != stretches_.end() && next->first.file == file_ ? next->first.offset : UINT32_MAX;
    return local;
  }
  const Declared* own = declared_in_this_file(name);
  return own != nullptr ? *own : look_up(names_, name, at);
}

std::optional<Operand> Symbols::find(std::string_view name, const Token& at) const {
  const std::optional<Declared> declared = declaration_of(name, at);
  return declared ? std::optional(declared->operand) : std::nullopt;
}

std::optional<Operand> Symbols::find(const Token& token) const {
  return token.kind == Token::Kind::word ? find(token.value, token) : std::nullopt;
}

std::optional<Operand> Symbols::find_in_this_file(std::string_view name) const {
  const Declared* own = declared_in_this_file(name);
  return own != nullptr ? std::optional(own->operand) : std::nullopt;
}

const Declared* Symbols::declared_in_this_file(std::string_view name) const {
  if (const auto own = private_names_.find({file_, std::string(name)}); own != private_names_.end())
    return &own->second;
  const auto entry = names_.find(name);
  return entry != names_.end() && entry->second.contains(file_) ? &entry->second.at(file_) : nullptr;
}

}  // namespace passerby::script
