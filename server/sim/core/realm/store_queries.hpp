#pragma once

#include "sim/core/commits/requests.hpp"
#include "sim/core/realm/realm_output.hpp"

namespace passerby::sim {

/// The realm's requests to the store. They need no deadline, since the store always answers.
struct StoreQueries {
  Requests& requests;
  RealmOutput& output;

  void ask(records::Query query, Requests::Resume resume) const {
    query.set_request(raw(requests.open(std::move(resume))));
    output.queries.push_back(std::move(query));
  }
};

}  // namespace passerby::sim
