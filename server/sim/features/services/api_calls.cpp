#include "base/spelling.hpp"
#include "script/json.hpp"
#include "script/limits.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/commits/order_outcome.hpp"
#include "sim/core/objects/population.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/core/scripting/scheduler.hpp"
#include "sim/core/zone_context.hpp"
#include "sim/features/npcs/placements.hpp"
#include "sim/features/tables/transactions.hpp"

#include "sim/core/checkpoint/archive.hpp"

#include "sim/core/commits/continuation.hpp"

namespace passerby::sim {
namespace {

/// Runs `.api` handlers for operators' orders, and answers when they end.
///
/// The order comes once, but its handler may wait, and so be cut off by a crash. The zone stores whether it
/// has changed anything so far. If it has not, the call is refused, and may be made again with the same key.
/// If it has, it counts as done.
class ApiCalls {
 public:
  ApiCalls(ZoneContext& zone, const Population& population, Scheduler& scheduler, Committer& committer,
           Placements& placements, Transactions& transactions, Requests& requests)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        committer_(committer),
        placements_(placements),
        transactions_(transactions),
        after_verdict_(requests, [this](const records::Answer& verdict, Task*, const records::OpenCall& call,
                                        const Reply& reply) {
          const auto refusal = Transactions::refusal_in(verdict);
          answer(call, refusal ? Reply{refusal->message(), "refused"} : reply);
        }) {}

  void plug_into(Hooks& hooks) {
    hooks.starting.subscribe([this](const records::Recovery& stored) {
      for (const records::Entry& entry : stored.entries()) {
        if (entry.has_open_call())
          answer(entry.open_call(), cut_off(entry.open_call(), "the server stopped"));
      }
    });
    hooks.called.subscribe(this, &ApiCalls::start);
    hooks.phases.review.subscribe(this, &ApiCalls::notice_the_cancelled);
    scheduler_.ran.subscribe(this, &ApiCalls::on_run);
  }

  [[nodiscard]] auto state() const { return std::tie(open_); }

 private:
  struct Open {
    [[nodiscard]] auto state() const { return std::tie(call, owner); }
    void checkpoint(Archive& archive) { archive(state(), task); }

    records::OpenCall call;
    ObjectId owner;
    const Task* task = nullptr;
  };

  struct Reply {
    std::string message;
    std::string code{};
  };

  static std::string key_of(const records::OpenCall& call) { return "call/" + std::to_string(call.order()); }

  void start(const records::Order& order) {
    constexpr std::size_t most_open = 1024;
    notice_the_cancelled();
    const std::string event = ".api " + order.call().handler();
    Npc* system = system_that_handles(event);
    if (system == nullptr) throw Refusal("not_found", "no system has that handler");
    const std::optional<script::Value> argument = unpack(order.call().argument(), zone_.arena);
    Task* task = argument && open_.size() < most_open
                     ? scheduler_.raise(system, {event, ObjectId::none, {&*argument, 1}})
                     : nullptr;
    if (task == nullptr) throw Refusal::busy();
    task->reports_to = Task::Listener::api_caller;
    Open& added = open_.emplace_back(Open{{}, system->id, task});
    added.call.set_order(order.id());
    store(added.call);
  }

  [[nodiscard]] Npc* system_that_handles(const std::string& event) const {
    const std::vector<Placement>& all = zone_.map().placements;
    for (std::size_t index = 0; index < all.size(); ++index) {
      Npc* object = all[index].role == Role::system ? placements_.object_of(index) : nullptr;
      if (Scheduler::handler_of(object, event) != nullptr) return object;
    }
    return nullptr;
  }

  void on_run(const Task& task, script::Stop stop, bool has_acted) {
    if (task.reports_to != Task::Listener::api_caller) return;
    const auto open = std::ranges::find(open_, &task, &Open::task);
    if (has_acted && !open->call.has_acted()) {
      open->call.set_has_acted(true);
      store(open->call);
    }
    const bool has_loose_end = transactions_.take_loose_end();
    if (stop == script::Stop::waiting) return;
    const Reply reply = reply_to(open->call, stop, result_of(task.fiber));
    if (has_loose_end && stop == script::Stop::success) {
      // The caller must not be told of something that the store then refuses.
      transactions_.follow(after_verdict_(open->call, reply));
    } else {
      answer(open->call, reply);
    }
    open_.erase(open);
  }

  static script::Value result_of(const script::Fiber& fiber) {
    const std::vector<script::Variable>& variables = fiber.image->program().fiber_variables;
    const auto result = std::ranges::find(variables, "result", &script::Variable::name);
    return result == variables.end() ? script::Value() : fiber.variables[result - variables.begin()];
  }

  static Reply reply_to(const records::OpenCall& call, script::Stop stop, const script::Value& result) try {
    if (stop == script::Stop::faulted) return cut_off(call, "the handler faulted; see the log");
    if (stop != script::Stop::success)
      return {result.type() == script::Type::text ? std::string(result.text().view()) : "the handler refused",
              "refused"};
    if (result.bulk().text_bytes + result.bulk().elements > script::limits::text_bytes)
      throw script::Fault("it is too large");
    return {script::to_json(script::Literal::Fields{{"result", result.to_literal()}})};
  } catch (const script::Fault& fault) {
    return cut_off(call, std::string("its result cannot be sent: ") + fault.what());
  }

  /// A reload may have removed the system.
  void notice_the_cancelled() {
    std::erase_if(open_, [this](const Open& open) {
      const Character* owner = population_.character(open.owner);
      const bool lives = owner != nullptr && std::ranges::any_of(owner->tasks, [&](const Task& each) {
                           return &each == open.task && each.reports_to == Task::Listener::api_caller;
                         });
      if (!lives) answer(open.call, cut_off(open.call, "its system was removed"));
      return !lives;
    });
  }

  static Reply cut_off(const records::OpenCall& call, const std::string& cause) {
    if (!call.has_acted()) return {cause + "; nothing was changed", "interrupted"};
    return {script::to_json(script::Literal::Fields{{"interrupted", cause}})};
  }

  void answer(const records::OpenCall& call, const Reply& reply) {
    records::Order order;
    order.set_id(call.order());
    answer_order(committer_, order, reply.message, reply.code.c_str());
    committer_.erase(key_of(call));
  }

  void store(const records::OpenCall& call) {
    records::Entry entry;
    entry.set_key(key_of(call));
    *entry.mutable_open_call() = call;
    committer_.put(entry);
  }

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  Committer& committer_;
  Placements& placements_;
  Transactions& transactions_;
  Continuation<records::OpenCall, Reply> after_verdict_;
  std::vector<Open> open_;
};

}  // namespace

void add_api_calls(Blueprint& blueprint) {
  blueprint.add_zone_system<ApiCalls>().add_event(
      {.name = ".api",
       .arguments = "name, label[, variable]",
       .summary = "The API [calls it](services.md#calls-from-outside), and is answered with what it returns. "
                  "On a system's `world.npc`.",
       .shares_fiber = true,
       .gives_records = true});
}

}  // namespace passerby::sim
