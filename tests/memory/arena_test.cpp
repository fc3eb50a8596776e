#include "memory/arena.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <span>

#include "memory/slab.hpp"
#include "memory/text.hpp"
#include "support/property.hpp"

namespace passerby::memory {
namespace {

using test::any_between;

/// The blocks in use, each filled with a byte of its own.
class Model {
 public:
  explicit Model(Arena& arena) : arena_(arena) {}

  bool allocate(std::size_t bytes) {
    auto* block = static_cast<unsigned char*>(arena_.allocate(bytes));
    if (block == nullptr) return false;
    RC_ASSERT(reinterpret_cast<std::uintptr_t>(block) % granule_bytes == 0U);
    RC_ASSERT(&Arena::of(block) == &arena_);
    std::memset(block, ++last_fill_, bytes);
    blocks_.push_back({{block, bytes}, last_fill_});
    return true;
  }

  void release(std::size_t index) {
    const Block block = blocks_[index];
    RC_ASSERT(std::ranges::count(block.bytes, block.fill) == std::ssize(block.bytes));
    arena_.release(block.bytes.data());
    blocks_.erase(blocks_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  [[nodiscard]] std::size_t size() const { return blocks_.size(); }

 private:
  struct Block {
    std::span<unsigned char> bytes;
    unsigned char fill;
  };

  Arena& arena_;
  std::vector<Block> blocks_;
  unsigned char last_fill_ = 0;
};

std::size_t any_size() {
  return any_between<std::size_t>(
      1, *rc::gen::element<std::size_t>(64, 600, largest_segment_bytes, 2 * page_bytes));
}

TEST(Arena, BlocksNeverOverlapAndRefusalsDoNotDependOnAddresses) {
  int refusals = 0;
  test::for_all([&] {
    const Pages budget{any_between<std::size_t>(1, 12)};
    Pool pool({2 * budget.count});
    Arena arena(pool, budget);
    Arena twin_arena(pool, budget);
    Model model(arena);
    Model twin(twin_arena);
    for (int step = 0; step < 150; ++step) {
      if (model.size() > 0 && any_between(0, 2) == 0) {
        const auto index = any_between<std::size_t>(0, model.size() - 1);
        model.release(index);
        twin.release(index);
        continue;
      }
      const std::size_t bytes = any_size();
      const bool given = model.allocate(bytes);
      RC_ASSERT(twin.allocate(bytes) == given);
      // A segment is refused only when there is no empty page for it.
      RC_ASSERT(given || bytes > largest_segment_bytes || arena.pages_in_use().count == budget.count);
      refusals += given ? 0 : 1;
    }
    while (model.size() > 0) model.release(0);
    arena.sort_released();
    RC_ASSERT(arena.pages_in_use().count == 0U);
    RC_ASSERT(model.allocate(budget.count * page_bytes - 64));
  });
  EXPECT_GT(refusals, 100);
}

TEST(SizeClass, IsTheSmallestThatFits) {
  for (std::size_t bytes = 1; bytes <= largest_segment_bytes; ++bytes) {
    const std::size_t index = size_class::of(bytes);
    ASSERT_GE(size_class::bytes(index), bytes);
    ASSERT_TRUE(index == 0 || size_class::bytes(index - 1) < bytes) << bytes;
  }
}

class SmallArena : public testing::Test {
 protected:
  void use_up() {
    while (arena.allocate(1000) != nullptr) {
    }
  }

  Pool pool{{4}};
  Arena arena{pool, {4}};
};

TEST_F(SmallArena, AsksTheGarbageStationBeforeCuttingMore) {
  void* first = arena.allocate(48);
  void* second = arena.allocate(48);
  arena.release(first);
  arena.sort_released();
  EXPECT_EQ(arena.allocate(40), first);
  EXPECT_EQ(arena.allocate(48), static_cast<std::byte*>(second) + 48);
}

TEST_F(SmallArena, CatchesADoubleRelease) {
  void* segment = arena.allocate(48);
  ASSERT_NE(arena.allocate(48), nullptr);
  arena.release(segment);
  EXPECT_DEATH((arena.release(segment), arena.sort_released()), "released once");
  arena.sort_released();
  EXPECT_DEATH(arena.release(segment), "released once");
}

TEST_F(SmallArena, PoisonsWhatIsReleased) {
#ifdef __SANITIZE_ADDRESS__
  auto* segment = static_cast<volatile char*>(arena.allocate(48));
  ASSERT_NE(arena.allocate(48), nullptr);
  arena.release(const_cast<char*>(segment));
  EXPECT_DEATH(segment[20] = 1, "use-after-poison");
#else
  GTEST_SKIP() << "needs AddressSanitizer";
#endif
}

struct Thing {
  int charge = 5;
};

TEST_F(SmallArena, ASlabKeepsToItsQuotaAndReusedObjectsStartFresh) {
  Slab<Thing> slab(arena, {.most = 2});
  Owned<Thing> first = slab.create();
  const Owned<Thing> second = slab.create();
  EXPECT_EQ(slab.create(), nullptr);
  const Thing* address = first.get();
  first->charge = 0;
  first.reset();
  first = slab.create();
  EXPECT_EQ(first.get(), address);
  EXPECT_EQ(first->charge, 5);
}

TEST_F(SmallArena, PrewarmedRoomStaysWhenAllElseIsUsedUp) {
  Slab<Thing> slab(arena, {.most = 100, .prewarmed = 100});
  TextSlab names(arena, 8, 1);
  slab.create().reset();
  use_up();
  std::vector<Owned<Thing>> things;
  while (Owned<Thing> thing = slab.create()) things.push_back(std::move(thing));
  EXPECT_EQ(things.size(), 100U);
  EXPECT_FALSE(Text::make(arena, "Ann"));
  EXPECT_TRUE(names.make("Ann"));
}

TEST_F(SmallArena, RefusesToPrewarmMoreThanFits) {
  EXPECT_THROW(Slab<Thing>(arena, {.most = 1'000'000, .prewarmed = 1'000'000}), std::length_error);
}

TEST_F(SmallArena, TheLastCopyOfATextReleasesIt) {
  Text text = Text::make(arena, "路人甲").value_or(Text());
  Text copy = text;
  text = {};
  EXPECT_EQ(copy.view(), "路人甲");
  copy = {};
  arena.sort_released();
  EXPECT_EQ(arena.pages_in_use().count, 0U);
}

TEST(Pool, GrantsNoMoreThanItHasAndTakesPagesBack) {
  Pool pool({5});
  {
    const Arena first(pool, {3});
    EXPECT_THROW(Arena(pool, {3}), std::runtime_error);
  }
  EXPECT_NO_THROW(Arena(pool, {5}));
}

}  // namespace
}  // namespace passerby::memory
