#include <absl/container/flat_hash_map.h>

#include "bench/peers/peer.hpp"
#include "bench/shared_work.hpp"

namespace passerby::bench {

Figures measure_peer(std::string_view /*workload*/, const Trial& trial) {
  const NameQuiz quiz(trial.size);
  absl::flat_hash_map<std::string, std::size_t> table;
  table.reserve(trial.size);
  for (const std::string& name : quiz.names) table.emplace(name, table.size());
  return {{"ns", quiz.time(trial.duration, [&](std::size_t question) {
             return table.find(quiz.questions[question])->second;
           })}};
}

}  // namespace passerby::bench
