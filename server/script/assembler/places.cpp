#include "script/assembler/places.hpp"

#include <fmt/format.h>

#include <array>
#include <ranges>

#include "script/analysis/record_holders.hpp"

namespace passerby::script {

Place Places::resolve(const Token& word) {
  const std::string_view name = word.value;
  if (const std::optional<Operand> whole = root_named(name, word)) return {*whole};
  if (const std::optional<std::uint16_t> property = set_.find_property(name))
    return {self_register, {}, property};

  // A variable's own name has one dot at most, as in `self.count`.
  const std::size_t first_dot = name.find('.');
  const std::size_t second_dot = name.find('.', first_dot + 1);
  if (first_dot == std::string_view::npos) unknown_name(word);
  if (const auto root = root_named(name.substr(0, second_dot), word)) return within(*root, word, 2);
  if (const auto root = root_named(name.substr(0, first_dot), word)) return within(*root, word, 1);
  if (std::optional<Place> place = in_undeclared_scope(word)) return std::move(*place);
  if (leading_property(name.substr(0, first_dot))) return within(self_register, word, 0);

  const std::string_view owner = name.substr(0, name.rfind('.'));
  if (!set_.find_property(name.substr(owner.size() + 1))) unknown_name(word);
  symbols_.lack(word, fmt::format("'{}' is not a declared variable", owner),
                symbols_.guess_name(owner, word).consider("self").consider("player").hint());
}

std::optional<Operand> Places::root_named(std::string_view name, const Token& word) {
  if (const std::optional<Operand> declared = symbols_.find(name, word)) return declared;
  if (name == "self") return self_register;
  if (name == "player") return player_register;
  return name == "result" ? std::optional(declarations_.result()) : std::nullopt;
}

std::optional<std::uint16_t> Places::leading_property(std::string_view name) const {
  const std::optional<std::uint16_t> found = set_.find_property(name);
  const Property* property =
      found && *found < set_.properties().size() ? &set_.properties()[*found] : nullptr;
  return property != nullptr && (property->gives_records || property->gives_objects) ? found : std::nullopt;
}

Place Places::within(Operand root, const Token& word, std::size_t parts_in_root) {
  Place place{root, {}, set_.find_property(std::string_view(word.value).substr(word.value.rfind('.') + 1))};
  for (const auto key : word.spelling | std::views::split('.') | std::views::drop(parts_in_root)) {
    if (key.empty()) unknown_name(word);
    place.path.emplace_back(std::string(key.begin(), key.end()));
  }
  if (place.path.size() > 1 && root.bank != Bank::shared)
    place.leading_property = leading_property(*place.path.front().text());
  if (place.leading_property) {
    const bool ends_well = place.property && place.path.size() == 2;
    if (!ends_well && !set_.properties()[*place.leading_property].gives_records) {
      if (root.bank == Bank::scratch) unknown_name(word);
      rely_on_record(place, word, "");
    }
  } else if (root == self_register || root == player_register) {
    if (!place.property || place.path.size() > 1) unknown_name(word);
    place.path.clear();
  } else if (root.bank == Bank::shared) {
    if (program_.shared_variables[root.index].initial.type() != Type::record)
      symbols_.fail(
          word,
          fmt::format("'{}' is saved, so it cannot hold an object; to hold a record, it must start as one",
                      word.value.substr(0, word.value.find('.', word.value.find('.') + 1))));
    place.property.reset();
  } else if (!place.property || place.path.size() > 1) {
    rely_on_record(place, word, "");
  }
  return place;
}

std::optional<Place> Places::in_undeclared_scope(const Token& word) {
  const std::optional<std::uint16_t> scope = set_.find_scope(word.value.substr(0, word.value.find('.')));
  if (!scope || set_.scopes()[*scope].set != nullptr) return std::nullopt;
  const std::string path(word.spelling.substr(word.spelling.find('.') + 1));
  program_.mentions.push_back({set_.scopes()[*scope].name, path, symbols_.site(word)});
  const auto [entry, is_new] =
      undeclared_.try_emplace(std::string(word.spelling), Bank::shared, program_.shared_variables.size());
  if (is_new) program_.shared_variables.push_back({*scope, path, 0, symbols_.site(word)});
  return Place{entry->second};
}

const Scope* Places::scope_of(const Place& place) const {
  if (place.operand.bank != Bank::shared) return nullptr;
  return &set_.scopes()[program_.shared_variables[place.operand.index].scope];
}

std::string Places::objection_to_writing(const Place& place, const Token& word) const {
  const Field* field = place.property ? set_.field_at(*place.property, program_) : nullptr;
  if (field != nullptr && !field->set_through.empty())
    return fmt::format("'{}' is worked out from '{}'; change that", field->name, field->set_through);
  const Bank bank = place.operand.bank;
  const bool is_writable =
      place.property ? field != nullptr || set_.properties()[*place.property].set != nullptr
                     : bank == Bank::fiber || (bank == Bank::self && word.value.starts_with("self.")) ||
                           (bank == Bank::shared && scope_of(place)->set != nullptr);
  return is_writable ? "" : fmt::format("'{}' cannot be changed", word.spelling);
}

void Places::rely_on_record(const Place& place, const Token& word, std::string otherwise) {
  reliances_.push_back({place.operand, symbols_.file(), &word, std::move(otherwise)});
}

void Places::check_records(std::span<const Handler> handlers, Diagnostics& diagnostics) {
  if (reliances_.empty()) return;
  const RecordHolders holders(program_, set_, handlers);
  const Token* reported = nullptr;
  for (const Reliance& each : reliances_) {
    if (holders.contains(each.variable) || each.word == reported ||
        diagnostics.error_count() >= limits::errors)
      continue;
    reported = each.word;
    symbols_.enter(each.file);
    diagnostics.attempt([&] {
      each.otherwise.empty() ? unknown_name(*each.word) : symbols_.fail(*each.word, each.otherwise);
    });
  }
}

void Places::unknown_name(const Token& word) const {
  const std::string_view name = word.value;
  Guess guess = symbols_.guess_name(name, word);
  const std::size_t dot = name.rfind('.');
  const std::string owner(dot == std::string_view::npos ? "" : name.substr(0, dot + 1));
  guess.consider_all(std::array{"self", "player", "result", "success", "failure"});
  const auto consider = [&](std::string_view property) {
    // Compared without the owner, which would make any two short names look alike.
    if (Guess(name.substr(owner.size())).consider(property).found())
      guess.consider(owner + std::string(property));
    if (!owner.empty() && property.starts_with(owner)) guess.consider(property);
  };
  for (const Property& property : set_.properties()) consider(property.name);
  for (const Field& field : *set_.fields()) consider(field.name);

  std::string hint = guess.hint();
  for (const Scope& scope : set_.scopes()) {
    const std::string scoped = fmt::format("{}.{}", scope.name, name);
    if (symbols_.find(scoped, word)) hint = fmt::format("; did you mean '{}'?", scoped);
  }
  if (const std::string own = fmt::format("self.{}", name); symbols_.find(own, word))
    hint = fmt::format("; did you mean '{}'?", own);
  symbols_.lack(word, fmt::format("'{}' is not a declared variable, a constant or a property", name), hint);
}

}  // namespace passerby::script
