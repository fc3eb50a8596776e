#include "support/stored_characters.hpp"

#include "base/names.hpp"

namespace passerby::test {

store::Identity ensure_character(store::Store& store, const std::string& name) {
  const std::string key = name_key(name);
  const std::optional<store::Identity> known = store.find_character(key);
  return known ? *known : store.create_account({{name, key}, "", name}).value();
}

void commit_as_operator(store::Store& store, records::Commit commit) {
  commit.set_owner("operator");
  commit.set_epoch(store.claim(commit.owner()).epoch());
  commit.set_number(1);
  if (store.commit(commit) != store::CommitResult::stored)
    throw std::runtime_error("the operator was fenced");
}

void overwrite(store::Store& store, const records::Character& character) {
  records::Commit commit;
  *commit.add_characters() = character;
  commit_as_operator(store, commit);
}

void grant(store::Store& store, const std::string& name, const Gifts& gifts) {
  records::Commit commit;
  records::Character& character = *commit.add_characters() =
      store.load(ensure_character(store, name).character);
  for (const auto& [item, count] : gifts) {
    records::Stack& stack = *character.mutable_bag()->add_stacks();
    stack.set_slot(character.bag().stacks_size() - 1);
    stack.set_item(item);
    stack.set_count(std::max(count, 1U));
    if (count == 0) stack.set_id(character.id() * 1000 + stack.slot());
    *commit.add_ledger() =
        records::ledger_line(stack, "", records::holder::character(character.id()), "grant");
  }
  commit_as_operator(store, commit);
}

}  // namespace passerby::test
