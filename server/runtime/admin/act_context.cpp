#include "runtime/admin/act_context.hpp"

#include "base/names.hpp"
#include "base/spelling.hpp"
#include "store/data_folder.hpp"

namespace passerby::runtime::admin {
namespace {

/// Orders that were given up on are forgotten in time.
constexpr std::size_t most_open_orders = 256;

}  // namespace

const Json& Share::get() const {
  if (!code.empty()) throw Refusal(code, (node.empty() ? "" : node + ": ") + body.get<std::string>());
  return body;
}

ActContext::ActContext(Controls controls, std::uint64_t first_order)
    : Controls(std::move(controls)),
      last_order_(first_order),
      subscription_(bus, records::address::admin, [this](const records::Envelope& envelope) {
        const std::scoped_lock lock(orders_mutex_);
        if (auto asked = orders_.extract(envelope.order_outcome().id()))
          asked.mapped().set_value(envelope.order_outcome());
      }) {}

void ActContext::pause(net::Clock::time_point deadline) const {
  require_time_left(deadline);
  std::this_thread::sleep_for(moment);
}

void ActContext::require_time_left(net::Clock::time_point deadline) const {
  if (is_stopping || net::Clock::now() > deadline)
    throw Refusal("timeout", "no answer came in time, and it may still be done; see `status`");
}

std::vector<Json> ActContext::ask_every_zone(
    const std::function<std::vector<Json>(const sim::Zone&)>& look) const {
  std::vector<std::future<std::vector<Json>>> answers;
  const auto running = zones.running();
  for (const auto& [name, runner] : running) answers.push_back(runner->look(look));
  std::vector<Json> all;
  for (auto& answer : answers) std::ranges::move(await(std::move(answer)), std::back_inserter(all));
  return all;
}

bool ActContext::dismiss(AccountId account, const std::string& code, const Phrase& message) const {
  const std::vector<bool> had_any =
      ask_every_gate([=](Gate& gate) { return gate.dismiss(account, code, message); });
  return std::ranges::any_of(had_any, std::identity());
}

std::vector<Share> ActContext::gather(const Call& call, std::chrono::seconds patience) {
  if (cluster == nullptr) return {{"", "", call.act->share(*this, call)}};
  const net::Clock::time_point deadline = net::Clock::now() + patience;
  const cluster::ClusterState cluster_state = cluster->cluster_state();
  std::deque<std::pair<std::string, Pending>> asked;
  for (const auto& [node, card] : cluster_state.nodes) {
    if (node != cluster->self()) asked.emplace_back(card.name(), send_question(node, call));
  }
  asked.emplace_front(cluster->name(), send_question(cluster->self(), call));
  std::vector<Share> shares;
  for (auto& [node, pending] : asked) shares.push_back(await_share(node, std::move(pending), deadline));
  return shares;
}

std::vector<Json> ActContext::gather_list(const Call& call, const char* key) {
  std::vector<Json> all;
  for (const Share& share : gather(call)) std::ranges::copy(share.get().at(key), std::back_inserter(all));
  return all;
}

Json ActContext::gather_messages(const Call& call, std::chrono::seconds patience) {
  std::string lines;
  std::string failure;
  for (const Share& share : gather(call, patience)) {
    lines += (lines.empty() ? "" : "\n") + (share.node.empty() ? "" : share.node + ": ") +
             (share.code.empty() ? share.body["message"] : share.body).get<std::string>();
    if (failure.empty()) failure = share.code;
  }
  if (!failure.empty()) throw Refusal(failure, lines);
  return done(lines);
}

Share ActContext::ask(NodeId node, const Call& call) {
  return await_share(cluster->cluster_state().nodes[node].name(), send_question(node, call),
                     net::Clock::now() + std::chrono::seconds(15));
}

std::uint64_t ActContext::new_id() {
  const std::scoped_lock lock(orders_mutex_);
  return ++last_order_;
}

ActContext::Pending ActContext::expect_outcome() {
  const std::scoped_lock lock(orders_mutex_);
  if (orders_.size() == most_open_orders) orders_.erase(orders_.begin());
  ++last_order_;
  return {last_order_, orders_[last_order_].get_future()};
}

ActContext::Pending ActContext::send_question(NodeId node, const Call& call) {
  Pending pending = expect_outcome();
  records::Envelope envelope = records::envelope_to(cluster::address_of(cluster::port::questions, node));
  records::Question& question = *envelope.mutable_question();
  question.set_id(pending.id);
  question.set_act(call.act->name);
  question.mutable_arguments()->insert(call.arguments.begin(), call.arguments.end());
  if (call.by.role) question.set_role(raw(*call.by.role));
  bus.publish(envelope);
  return pending;
}

Share ActContext::await_share(const std::string& node, Pending pending,
                              net::Clock::time_point deadline) const {
  try {
    const records::OrderOutcome outcome = await(std::move(pending.outcome), deadline - net::Clock::now());
    return {node, outcome.code(),
            outcome.code().empty() ? Json::parse(outcome.message()) : Json(outcome.message())};
  } catch (const Refusal&) {
    return {node, "timeout", "it does not answer"};
  }
}

Json ActContext::order(const Call& call, records::Order order, const std::string& message) {
  store::Command command = command_for(call);
  command.answer = message;
  for (const net::Clock::time_point deadline = net::Clock::now() + usual_patience;;
       std::this_thread::sleep_for(moment)) {
    Pending pending = expect_outcome();
    order.set_id(pending.id);
    order.set_unix_time(std::time(nullptr));
    for (const records::Envelope& envelope : store.post_order(order, command)) bus.publish(envelope);
    const records::OrderOutcome outcome = await(std::move(pending.outcome));
    if (outcome.code().empty()) return call.act->answer_from(message.empty() ? outcome.message() : message);
    const bool will_pass = outcome.code() == "in_transit" || outcome.code() == "still_online";
    if (!will_pass || is_stopping || net::Clock::now() > deadline)
      throw Refusal(outcome.code(), outcome.message());
  }
}

std::shared_ptr<ZoneRunner> ActContext::zone(const std::string& name) const {
  const auto all = zones.running();
  if (!all.contains(name))
    throw Refusal("not_found", "there is no zone '" + name + "'" + Guess(name).consider_keys(all).hint());
  return all.at(name);
}

store::Identity ActContext::character(const std::string& name) const {
  const std::optional<store::Identity> found = store.find_character(name_key(name));
  if (!found) throw Refusal("not_found", "no character is named '" + name + "'");
  return *found;
}

std::unique_ptr<store::Store> ActContext::open_reader() const {
  return world.open(store::Access::read_only);
}

}  // namespace passerby::runtime::admin
