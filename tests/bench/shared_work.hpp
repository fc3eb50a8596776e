#pragma once

#include <cstring>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/random.hpp"
#include "bench/meter.hpp"
#include "bench/workloads.hpp"

namespace passerby::bench {

/// Scripts are checked against their peers after so many ticks, with chance started from this seed.
constexpr int ticks_before_checksum = 3;
constexpr Seed script_seed{7};
/// As many as one run's default budget allows.
constexpr std::int64_t turns_of_loop = 30'000;

/// Keeps `trial.size` blocks of 32 to 512 bytes live, and again and again releases any one and allocates
/// another. Gives the nanoseconds for that pair.
template <class Allocate, class Release>
double time_churn(
    const Trial& trial, const Allocate& allocate, const Release& release,
    const std::function<void()>& before_clearing = [] {}) {
  struct Block {
    void* address;
    std::size_t bytes;
  };
  Random random(Seed{1});
  const auto renew = [&](Block& block, std::uint64_t chance) {
    block.bytes = 32 + ((chance & UINT32_MAX) * 481 >> 32);
    block.address = allocate(block.bytes);
    if (block.address == nullptr) throw std::bad_alloc();
    std::memcpy(block.address, &chance, sizeof chance);
  };
  // In huge pages for every allocator, and not only for those that would put it there.
  std::vector<Block> blocks;
  blocks.reserve(trial.size);
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(blocks.data()) % getpagesize();
  madvise(reinterpret_cast<char*>(blocks.data()) - into_page, trial.size * sizeof(Block), MADV_HUGEPAGE);
  blocks.resize(trial.size);
  for (Block& block : blocks) renew(block, random.next());
  const Seconds round = median_cpu_time(trial.duration, [&] {
    for (std::size_t done = 0; done < blocks.size(); ++done) {
      const std::uint64_t chance = random.next();
      Block& block = blocks[(chance >> 32) * blocks.size() >> 32];
      release(block.address, block.bytes);
      renew(block, chance);
    }
  });
  before_clearing();
  for (const Block& block : blocks) release(block.address, block.bytes);
  return nanoseconds_each(round, blocks.size());
}

/// Names such as a game gives its objects, and as many random picks among them.
struct NameQuiz {
  explicit NameQuiz(std::size_t count) {
    constexpr std::array kinds{"wolf", "guard", "merchant", "chest", "torch", "villager", "rat", "skeleton"};
    Random random(Seed{1});
    while (names.size() < count)
      names.push_back(fmt::format("{} {}", kinds[names.size() % kinds.size()], names.size()));
    while (answers.size() < count) questions.push_back(names[answers.emplace_back(random.next() % count)]);
  }

  /// The nanoseconds for one. `find` is given a question's number, and gives that of the name.
  template <class Find>
  double time(std::chrono::seconds duration, const Find& find) const {
    const Seconds round = median_cpu_time(duration, [&] {
      for (std::size_t question = 0; question < answers.size(); ++question) {
        if (find(question) != answers[question]) throw std::runtime_error("a name was not found");
      }
    });
    return nanoseconds_each(round, answers.size());
  }

  std::vector<std::string> names;
  std::vector<std::string> questions;
  std::vector<std::size_t> answers;
};

}  // namespace passerby::bench
