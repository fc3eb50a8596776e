#include "sim/features/variables/drafts.hpp"

namespace passerby::sim {

Drafts::Draft& Drafts::of(Run& run, const script::SharedVariable& variable, Player* carrier) {
  if (drafts_.empty()) {
    run.journal().on_undo([this] { clear(); });
    run.journal().on_commit([this, &run] {
      for (const Draft& draft : drafts_) {
        if (draft.store != nullptr) draft.store(variables_, run, draft);
      }
      clear();
    });
  }
  const auto [entry, is_new] = indexes_.try_emplace({&variable, carrier}, drafts_.size());
  if (is_new) {
    run.weigh(Run::heavy / 4);
    drafts_.push_back({&variable, carrier});
  }
  return drafts_[entry->second];
}

const script::Value* Drafts::peek(std::uint16_t scope, std::string_view name, const Player* carrier) const {
  const auto found = std::ranges::find_if(drafts_, [&](const Draft& each) {
    return each.value && each.carrier == carrier && each.variable->scope == scope &&
           each.variable->name == name;
  });
  return found == drafts_.end() ? nullptr : &*found->value;
}

void Drafts::clear() {
  // One by one, or every later run would pay for the table that the largest has left.
  for (const Draft& draft : drafts_) indexes_.erase({draft.variable, draft.carrier});
  drafts_.clear();
}

}  // namespace passerby::sim
