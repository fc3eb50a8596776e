#pragma once

#include "store/store.hpp"

namespace passerby::store {

/// What the simulation is told if its query could not be carried out.
inline records::Answer failure_of(const records::Query& query) {
  records::Answer answer;
  answer.set_request(query.request());
  return answer;
}

/// Carries out a query of the simulation's. Throws `StoreError`.
inline records::Answer answer_to(const records::Query& query, Store& store) {
  records::Answer answer = failure_of(query);
  switch (query.question_case()) {
    case records::Query::kCharacter:
      *answer.mutable_character() = store.load(CharacterId{query.character()});
      break;
    case records::Query::kNameKey:
      answer.set_number(raw(store.find_character(query.name_key()).value_or(Identity()).character));
      break;
    case records::Query::QUESTION_NOT_SET: break;
  }
  return answer;
}

}  // namespace passerby::store
