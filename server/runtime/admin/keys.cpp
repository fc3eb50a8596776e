#include "runtime/admin/keys.hpp"

#include <sodium.h>

#include "runtime/admin/act_context.hpp"

namespace passerby::runtime::admin {
namespace {

constexpr std::size_t most_recent_commands = 1000;

std::string digest_of_request(const Call& call) {
  Arguments given = call.arguments;
  std::erase_if(given, [](const auto& argument) { return argument.second.empty(); });
  const std::string text = call.act->name + as_line(given);
  std::string digest(crypto_generichash_BYTES_MIN, '\0');
  crypto_generichash(reinterpret_cast<unsigned char*>(digest.data()), digest.size(),
                     reinterpret_cast<const unsigned char*>(text.data()), text.size(), nullptr, 0);
  return digest;
}

Json answer_again(const Act& act, const store::Command& command) {
  Json answer = command.order == 0 ? Json::parse(command.answer) : act.answer_from(command.answer);
  answer["repeated"] = true;
  return answer;
}

}  // namespace

store::Command command_for(const Call& call) {
  // A game master has keys of their own, and cannot use up a shop's.
  return {call.by.role ? call.by.name + '\n' + call.key : call.key, digest_of_request(call)};
}

class Keys::Hold : Pinned {
 public:
  Hold(Keys& keys, std::string key) : keys_(keys), key_(std::move(key)) {
    const std::scoped_lock lock(keys_.mutex_);
    if (!keys_.held_.insert(key_).second)
      throw Refusal("in_progress", "a command with that key is still under way");
  }

  ~Hold() {
    const std::scoped_lock lock(keys_.mutex_);
    keys_.held_.erase(key_);
  }

 private:
  Keys& keys_;
  std::string key_;
};

Json Keys::once(const Call& call, const std::function<Json()>& perform) {
  const store::Command command = command_for(call);
  const Hold hold(*this, command.key);
  for (const net::Clock::time_point deadline = net::Clock::now() + ActContext::usual_patience;;
       context_.pause(deadline)) {
    if (const std::optional<store::Command> known = recall(call, command.key)) {
      if (known->request != command.request)
        throw Refusal("key_reused", "that key was used for another command, or with other arguments");
      if (known->is_done) return answer_again(*call.act, *known);
      continue;
    }
    try {
      Json answer = perform();
      if (call.act->effect == Act::Effect::changes) remember(call, answer);
      return answer;
    } catch (const store::KeyTaken&) {
      // Another node was given the same call, and was first.
      continue;
    }
  }
}

void Keys::remember(const Call& call, const Json& answer) {
  store::Command command = command_for(call);
  if (recall_here(command.key)) return;
  command.answer = as_line(answer);
  {
    const std::scoped_lock lock(mutex_);
    if (recent_.size() == most_recent_commands) recent_.pop_front();
    recent_.push_back({command, net::Clock::now() + store::Command::lifetime});
  }
  try {
    if (!context_.status().store.is_failing) context_.store.remember(command);
  } catch (const store::KeyTaken&) {
    return;
  } catch (const store::StoreError& error) {
    context_.log.warning(std::string("cannot store the key of a command: ") + error.what());
  }
}

std::optional<store::Command> Keys::recall(const Call& call, const std::string& key) {
  if (std::optional<store::Command> known = recall_here(key)) return known;
  std::string cause;
  try {
    if (!context_.status().store.is_failing) return context_.store.recall(key);
  } catch (const store::StoreError& error) {
    cause = std::string(": ") + error.what();
  }
  if (call.act->effect == Act::Effect::changes) return std::nullopt;
  throw Refusal("unavailable", "that must wait until saving works again" + cause);
}

std::optional<store::Command> Keys::recall_here(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  while (!recent_.empty() && recent_.front().expiry < net::Clock::now()) recent_.pop_front();
  const auto found =
      std::ranges::find_if(recent_, [&](const Recent& each) { return each.command.key == key; });
  return found == recent_.end() ? std::nullopt : std::optional(found->command);
}

}  // namespace passerby::runtime::admin
