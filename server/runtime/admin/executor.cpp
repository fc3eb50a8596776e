#include "runtime/admin/executor.hpp"

namespace passerby::runtime::admin {
namespace {

constexpr std::size_t most_acts_waiting = 64;

Reply failure_of(const Call& call, const std::string& code, const std::string& message) {
  Reply reply{code, done(message)};
  if (call.act->takes_a_key() && leaves_doubt(code)) reply.body["key"] = call.key;
  return reply;
}

}  // namespace

Executor::Executor(Controls controls, std::uint64_t first_order)
    : context_(std::move(controls), first_order) {
  if (context_.cluster == nullptr) return;
  share_threads_.emplace("admin", 6);
  questions_.emplace(context_.bus, cluster::address_of(cluster::port::questions, context_.cluster->self()),
                     [this](const records::Envelope& envelope) { take_question(envelope.question()); });
}

void Executor::submit(const Act& act, Call call, std::function<void(const Reply&)> answer) {
  call.act = &act;
  if (call.key.empty()) call.key = new_key();
  Lane& lane = lanes_[raw(act.lane)];
  if (lane.waiting == most_acts_waiting)
    return answer(failure_of(call, "busy", "many commands are waiting; try again"));
  ++lane.waiting;
  lane.threads.post([this, &lane, &act, call = std::move(call), answer = std::move(answer)] {
    context_.network.post([&lane, answer, reply = perform(act, call)] {
      --lane.waiting;
      answer(reply);
    });
  });
}

void Executor::stop() {
  context_.is_stopping = true;
  resender_.stop();
  for (Lane& lane : lanes_) lane.threads.join();
  if (share_threads_) share_threads_->join();
}

void Executor::take_question(const records::Question& question) {
  if (shares_waiting_ >= most_acts_waiting)
    return send_share(question.id(), "busy", "many commands are waiting; try again");
  ++shares_waiting_;
  share_threads_->post([this, question] {
    do_share(question);
    --shares_waiting_;
  });
}

/// The node that was given the command has checked it and logged it.
void Executor::do_share(const records::Question& question) try {
  const Act& act = act_named(question.act());
  if (act.share == nullptr) throw Refusal("unknown_command", "it runs another version");
  Call call{.arguments = {question.arguments().begin(), question.arguments().end()}, .act = &act};
  if (question.has_role()) call.by.role = static_cast<store::Role>(question.role());
  send_share(question.id(), "", as_line(act.share(context_, call)));
} catch (const Refusal& refusal) {
  send_share(question.id(), refusal.code(), refusal.what());
} catch (const std::exception& error) {
  send_share(question.id(), "failed", error.what());
}

void Executor::send_share(std::uint64_t id, const std::string& code, const std::string& text) {
  records::Envelope envelope = records::envelope_to(records::address::admin);
  envelope.mutable_order_outcome()->set_id(id);
  envelope.mutable_order_outcome()->set_code(code);
  envelope.mutable_order_outcome()->set_message(text);
  context_.bus.publish(envelope);
}

Reply Executor::perform(const Act& act, const Call& call) {
  const bool is_logged = act.is_logged();
  Reply failure;
  try {
    if (const std::string why = call.by.why_not(act); !why.empty()) throw Refusal("not_allowed", why);
    // First, so that neither a crash nor a full disk can hide an act.
    if (is_logged) context_.audit_log.note(act, call);
    return {"", act.takes_a_key() ? perform_once(act, call) : act.perform(context_, call)};
  } catch (const Refusal& refusal) {
    failure = failure_of(call, refusal.code(), refusal.what());
  } catch (const std::exception& error) {
    failure = failure_of(call, "failed", error.what());
  }
  try {
    if (is_logged)
      context_.audit_log.note(
          act, call, {{failure.code == "timeout" ? "unanswered" : "failed", failure.body["message"]}});
  } catch (const std::system_error& error) {
    context_.log.error(error.what());
  }
  return failure;
}

Json Executor::perform_once(const Act& act, const Call& call) {
  Json answer = context_.keys.once(call, [&] { return act.perform(context_, call); });
  if (!answer.contains("repeated")) return answer;
  // The first try may have failed between storing a change and putting it in force.
  if (act.effect == Act::Effect::stores && act.share != nullptr)
    context_.gather(call, std::chrono::seconds(2));
  context_.audit_log.note(act, call, {{"repeated", true}});
  return answer;
}

}  // namespace passerby::runtime::admin
