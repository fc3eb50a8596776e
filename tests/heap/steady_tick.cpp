#include <gtest/gtest.h>

#include "bench/served/field_game.hpp"
#include "protocol/client/commands.hpp"
#include "sim/zone.hpp"

namespace {

std::size_t& allocations() {
  static thread_local std::size_t count = 0;
  return count;
}

}  // namespace

// All of the heap's doors, `new` included, are counted on the way to the C library's own.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {
void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* block, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);

void* malloc(std::size_t bytes) noexcept {
  ++allocations();
  return __libc_malloc(bytes);
}
void* calloc(std::size_t count, std::size_t bytes) noexcept {
  ++allocations();
  return __libc_calloc(count, bytes);
}
void* realloc(void* block, std::size_t bytes) noexcept {
  ++allocations();
  return __libc_realloc(block, bytes);
}
void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  ++allocations();
  return __libc_memalign(alignment, bytes);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

namespace passerby::test {
namespace {

constexpr std::size_t players = 100;

void admit_players(const sim::ZoneMap& map, sim::TickInput& input) {
  Random random(Seed{1});
  for (std::size_t number = 1; number <= players; ++number) {
    const TileArea area = map.terrain.area();
    const Vec anywhere = squares::centre_of(
        clamped_tile(random.between(0, area.width - 1), random.between(0, area.height - 1)));
    records::Envelope& envelope = *input.add_envelopes();
    envelope.set_from(records::address::realm);
    envelope.set_sequence(number);
    envelope.mutable_admit()->set_connection(number);
    records::Character& character = *envelope.mutable_admit()->mutable_character();
    character.set_id(number);
    character.set_account(number);
    character.set_name("Player" + std::to_string(number));
    *character.mutable_place() =
        sim::to_record({"field", squares::centre_of(map.terrain.open_tile_near(anywhere, 20).value())});
  }
}

void steer_some(Random& random, sim::TickInput& input) {
  for (std::size_t number = 1 + random.next() % 4; number <= players; number += 4) {
    records::Command& command = *input.add_commands();
    command.set_connection(number);
    command.set_message(client::command::steer(static_cast<int>(random.between(-9, 9)),
                                               static_cast<int>(random.between(-9, 9)))
                            .SerializeAsString());
  }
}

/// The world of the `field` benchmark, in which everyone walks, turns, runs scripts, and comes into and out
/// of view.
TEST(SteadyTick, TakesNothingFromTheHeapUnlessItHasACommit) {
  constexpr int ticks_to_warm_up = 4000;
  constexpr int ticks_counted = 400;
  const GameFolder folder;
  bench::FieldGame::for_players(players).write(folder);
  const sim::ContentRef content = folder.load().content;
  memory::Pool pool(content->rules.zone_pages());
  sim::Zone zone(content, "field", pool, Seed{1}, {});
  sim::TickInput input;
  sim::TickOutput output;
  admit_players(*sim::find_in(content->maps, "field"), input);

  Random random(Seed{2});
  int commits = 0;
  std::size_t packets = 0;
  for (int tick = -ticks_to_warm_up; tick < ticks_counted; ++tick) {
    steer_some(random, input);
    const std::size_t before = allocations();
    zone.step(input, output);
    const std::size_t taken = allocations() - before;
    input.Clear();
    if (output.commit) {
      input.set_stored_commit(output.commit->number());
      // As the realm would, or the zone goes on repeating that it has opened.
      records::Envelope& receipt = *input.add_envelopes();
      receipt.set_from(records::address::realm);
      receipt.set_receipt(1);
    }
    if (tick < 0) continue;
    commits += output.commit ? 1 : 0;
    packets += output.packets.size();
    EXPECT_EQ(taken > 0, output.commit.has_value()) << taken << " in tick " << tick;
  }
  EXPECT_EQ(zone.census().players, players);
  EXPECT_GT(packets, players * ticks_counted * 9 / 10);
  EXPECT_GT(commits, 0);
  EXPECT_LE(commits, ticks_counted / 20);
}

}  // namespace
}  // namespace passerby::test
