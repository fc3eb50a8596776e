#include "bench/core/peer.hpp"
#include "bench/shared_work.hpp"
#include "world/name_table.hpp"

namespace passerby::bench {

Figures measure_names(const Trial& trial) {
  const NameQuiz quiz(trial.size);
  const memory::Pages budget{trial.size / 128 + 64};
  memory::Pool pool(budget);
  memory::Arena arena(pool, budget);
  const world::PearsonHash hash(Seed{1});
  world::NameTable table(arena, hash);
  if (!table.reserve(trial.size)) throw std::bad_alloc();
  const memory::Pages table_pages = arena.pages_in_use();

  struct Named : world::ObjectHead {
    Named() : ObjectHead(world::Kind::npc) {}
  };
  std::vector<Named> objects(trial.size);
  for (std::size_t index = 0; index < trial.size; ++index) {
    objects[index].name = memory::Text::make(arena, quiz.names[index]).value();
    table.insert(objects[index]);
  }
  // As a script's constants are.
  std::vector<memory::Text> literals;
  for (const std::string& question : quiz.questions)
    literals.push_back(memory::Text::make(arena, question).value());

  const auto time_with = [&](const auto& questions) {
    return quiz.time(trial.duration, [&](std::size_t question) {
      return static_cast<std::size_t>(static_cast<Named*>(table.find(questions[question])) - objects.data());
    });
  };
  const double hashing = time_with(quiz.questions);
  const double hashed = time_with(literals);
  const double abseil = peer_at_its_best("abseil", "names", trial)["ns"];
  return {{"names", trial.size},
          {"ns_per_hit", rounded(hashing)},
          {"ns_per_hashed_hit", rounded(hashed)},
          {"abseil_ns_per_hit", rounded(abseil)},
          {"ratio", rounded(hashing / abseil)},
          {"hashed_ratio", rounded(hashed / abseil)},
          {"probes_per_hit", rounded(table.mean_probes())},
          {"table_mb", rounded(static_cast<double>(table_pages.count * memory::page_bytes) / 1e6)}};
}

}  // namespace passerby::bench
