#include "content/definitions/arbitrage.hpp"

#include <algorithm>
#include <bit>
#include <deque>

namespace passerby::content {
namespace {

/// A floating-point amount that is only ever rounded down, so that rounding cannot pass for a gain. Its 96
/// bits see a gain far smaller than one coin in the fullest bag.
class Wealth {
 public:
  [[nodiscard]] Wealth after(const Exchange& exchange) const {
    const Wealth product(exponent_, mantissa_ * exchange.received);
    return {product.exponent_ - spare_bits, (product.mantissa_ << spare_bits) / exchange.given};
  }

  Wealth() = default;
  auto operator<=>(const Wealth&) const = default;

 private:
  using Wide = unsigned __int128;
  static constexpr int spare_bits = 32;

  Wealth(std::int64_t exponent, Wide wide) {
    const auto excess =
        static_cast<int>(std::bit_width(static_cast<std::uint32_t>(wide >> (128 - spare_bits))));
    exponent_ = exponent + excess;
    mantissa_ = wide >> excess;
  }

  std::int64_t exponent_ = 0;
  /// Its highest bit is always this one.
  Wide mantissa_ = Wide{1} << (127 - spare_bits);
};

/// Bellman and Ford's search for the most that can be had of each good, starting from one of any. With
/// Tarjan's subtree disassembly it sees a loop as soon as it closes, and wastes no work on amounts that are
/// about to be bettered.
class LoopFinder {
 public:
  LoopFinder(std::size_t goods, std::span<const Exchange> exchanges)
      : exchanges_(exchanges), goods_(goods + 1) {
    const std::size_t root = goods;
    goods_[root] = {.before = root, .after = root, .is_in_tree = true};
    for (std::size_t good = 0; good < goods; ++good) attach(good, root);
    for (std::size_t index = 0; index < exchanges.size(); ++index)
      goods_[exchanges[index].from].outlets.push_back(index);
  }

  std::vector<ExchangeLoop> find(std::size_t most) && {
    for (; !queue_.empty(); queue_.pop_front()) {
      Good& good = goods_[queue_.front()];
      good.is_queued = false;
      if (!good.is_in_tree) continue;
      // Without the exchange that closed a loop, the search can go on to the others.
      std::erase_if(good.outlets,
                    [&](std::size_t outlet) { return loops_.size() < most && closes_loop(outlet); });
    }
    return std::move(loops_);
  }

 private:
  struct Good {
    Wealth best;
    /// The exchange that gave it. These form a tree, which is kept as a ring in preorder.
    std::size_t source = 0;
    std::size_t depth = 0;
    std::size_t before = 0;
    std::size_t after = 0;
    bool is_in_tree = false;
    bool is_queued = false;
    std::vector<std::size_t> outlets;
  };

  /// Makes the exchange, if that is the best way so far to what it gives.
  bool closes_loop(std::size_t index) {
    const Exchange& exchange = exchanges_[index];
    const Wealth offered = goods_[exchange.from].best.after(exchange);
    Good& gained = goods_[exchange.to];
    // Rounding can swallow a small gain on its way down the tree, so as much as before will do for coming
    // back.
    if (gained.is_in_tree ? offered <= gained.best : offered < gained.best) return false;
    if (gained.is_in_tree) {
      const std::vector<std::size_t> outdated = subtree_of(exchange.to);
      if (std::ranges::count(outdated, exchange.from) > 0) {
        loops_.push_back(loop_closed_by(index));
        return true;
      }
      for (const std::size_t good : outdated) detach(good);
    }
    gained.best = offered;
    gained.source = index;
    attach(exchange.to, exchange.from);
    return false;
  }

  [[nodiscard]] std::vector<std::size_t> subtree_of(std::size_t top) const {
    std::vector<std::size_t> all{top};
    for (std::size_t good = goods_[top].after; goods_[good].depth > goods_[top].depth;
         good = goods_[good].after)
      all.push_back(good);
    return all;
  }

  [[nodiscard]] ExchangeLoop loop_closed_by(std::size_t last) const {
    ExchangeLoop loop{last};
    while (exchanges_[loop.back()].from != exchanges_[last].to)
      loop.push_back(goods_[exchanges_[loop.back()].from].source);
    std::ranges::reverse(loop);
    return loop;
  }

  void attach(std::size_t child, std::size_t parent) {
    Good& good = goods_[child];
    good.depth = goods_[parent].depth + 1;
    good.before = parent;
    good.after = goods_[parent].after;
    goods_[good.after].before = goods_[parent].after = child;
    good.is_in_tree = true;
    if (!good.is_queued) queue_.push_back(child);
    good.is_queued = true;
  }

  void detach(std::size_t index) {
    Good& good = goods_[index];
    goods_[good.before].after = good.after;
    goods_[good.after].before = good.before;
    good.is_in_tree = false;
  }

  std::span<const Exchange> exchanges_;
  /// And last, the root of the tree.
  std::vector<Good> goods_;
  std::deque<std::size_t> queue_;
  std::vector<ExchangeLoop> loops_;
};

}  // namespace

std::vector<ExchangeLoop> gaining_loops(std::size_t goods, std::span<const Exchange> exchanges,
                                        std::size_t most) {
  return LoopFinder(goods, exchanges).find(most);
}

}  // namespace passerby::content
