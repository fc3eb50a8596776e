#pragma once

#include "base/refusal.hpp"
#include "content/numbers.hpp"
#include "runtime/admin/acts.hpp"
#include "store/store.hpp"

namespace passerby::runtime::admin {

// Both throw `Refusal`.

inline std::uint32_t limit_of(const Call& call) {
  if (call["limit"].empty()) return store::Paging().limit;
  const auto limit = content::parse_number<std::uint32_t>(call["limit"], 1, 10'000);
  if (!limit) throw Refusal("bad_arguments", "the limit must be from 1 to 10000");
  return *limit;
}

inline store::Paging paging_of(const Call& call) {
  const auto after =
      content::parse_number<std::uint64_t>(call["after"].empty() ? "0" : call["after"], 0, INT64_MAX);
  if (!after) throw Refusal("bad_arguments", "'after' must be the 'next' of the page before");
  return {*after, limit_of(call)};
}

/// Puts the page into the answer as the act's listing, with a row as `describe` gives it.
template <class Row, class Describe>
Json with_page(Json answer, const Call& call, const store::Page<Row>& page, const Describe& describe) {
  Json& rows = answer[call.act->listing] = Json::array();
  for (const Row& row : page.rows) rows.push_back(describe(row));
  if (page.next) answer["next"] = std::to_string(*page.next);
  return answer;
}

}  // namespace passerby::runtime::admin
