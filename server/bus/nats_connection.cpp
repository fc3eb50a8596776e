#include "bus/nats_connection.hpp"

#include <fmt/core.h>
#include <nats/nats.h>
#include <thread>

#include "bus/fragments.hpp"

namespace passerby::bus {
namespace {

constexpr std::int64_t patience_ms = 2000;

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

/// The library's text begins with a place in its source, as in "(conn.c:12): ".
std::string in_words(natsStatus status, const char* details) {
  std::string_view text = details != nullptr ? details : "";
  if (const std::size_t end = text.find("): "); text.starts_with('(') && end != std::string_view::npos)
    text.remove_prefix(end + 3);
  return text.empty() ? natsStatus_GetText(status) : std::string(text);
}

void check(natsStatus status) {
  if (status == NATS_OK) return;
  natsStatus last = NATS_OK;
  const char* details = nats_GetLastError(&last);
  throw std::runtime_error(in_words(status, last == status ? details : nullptr));
}

/// The library pastes credentials into JSON as they are.
std::string for_json(std::string_view text) {
  std::string out;
  for (const unsigned char byte : text)
    out += byte < ' ' || byte == '"' || byte == '\\' ? fmt::format("\\u{:04x}", byte)
                                                     : std::string(1, static_cast<char>(byte));
  return out;
}

/// The library is given no URL with a secret in it, so none of its errors can quote one.
void set_credentials(natsOptions* options, const NatsServer& server) {
  if (server.user.empty()) return;
  const std::string user = for_json(server.user);
  check(server.password.empty()
            ? natsOptions_SetToken(options, user.c_str())
            : natsOptions_SetUserInfo(options, user.c_str(), for_json(server.password).c_str()));
}

natsConnection* connect_to(const NatsConnection::Plan& plan) {
  natsOptions* options = nullptr;
  check(natsOptions_Create(&options));
  const Owned<natsOptions> owner(options, natsOptions_Destroy);
  check(natsOptions_SetURL(options, ("nats://" + plan.server.address).c_str()));
  if (plan.server.needs_tls) check(natsOptions_SetSecure(options, true));
  set_credentials(options, plan.server);
  check(natsOptions_SetName(options, plan.name.c_str()));
  check(natsOptions_SetIgnoreDiscoveredServers(options, !plan.follows_discovery));
  // Once round the servers that it knows. It would give up after some errors anyway, and never say why.
  check(natsOptions_SetMaxReconnect(options, 1));
  check(natsOptions_SetReconnectWait(options, 1));
  // So that nothing stale is sent when the connection is back.
  check(natsOptions_SetReconnectBufSize(options, 1));
  check(natsOptions_SetTimeout(options, patience_ms));
  check(natsOptions_SetPingInterval(options, patience_ms));
  check(natsOptions_SetWriteDeadline(options, patience_ms));
  check(natsOptions_SetSendAsap(options, true));
  // Or the library prints to stderr. What a slow reader loses shows as a gap.
  check(natsOptions_SetErrorHandler(
      options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr));
  natsConnection* connection = nullptr;
  check(natsConnection_Connect(&connection, options));
  return connection;
}

/// The server says so, drops the message or the subscription, and keeps the connection.
bool has_been_denied(natsConnection* connection) {
  const char* details = nullptr;
  return natsConnection_GetLastError(connection, &details) == NATS_NOT_PERMITTED;
}

}  // namespace

class NatsConnection::Listener {
 public:
  Listener(natsSubscription* subscription, Bus::Subscriber subscriber)
      : subscriber_(std::move(subscriber)), subscription_(subscription, natsSubscription_Destroy) {
    pthread_setname_np(thread_.native_handle(), "bus in");
  }

  ~Listener() { natsSubscription_Unsubscribe(subscription_.get()); }

 private:
  void listen(const std::stop_token& stop) {
    Reassembly reassembly;
    while (!stop.stop_requested()) {
      natsMsg* received = nullptr;
      const natsStatus status = natsSubscription_NextMsg(&received, subscription_.get(), patience_ms);
      if (status == NATS_INVALID_SUBSCRIPTION || status == NATS_CONNECTION_CLOSED) return;
      if (status != NATS_OK) continue;
      const Owned<natsMsg> message(received, natsMsg_Destroy);
      const std::optional<std::string> bytes = reassembly.add(
          {natsMsg_GetData(received), static_cast<std::size_t>(natsMsg_GetDataLength(received))});
      if (records::Envelope envelope; bytes && envelope.ParseFromString(*bytes))
        subscriber_(std::move(envelope));
    }
  }

  Bus::Subscriber subscriber_;
  Owned<natsSubscription> subscription_;
  std::jthread thread_{[this](const std::stop_token& stop) { listen(stop); }};
};

NatsConnection::NatsConnection(const Plan& plan) try
    : address_(plan.server.address), connection_(connect_to(plan)) {
  try_out(plan.trial_subject);
} catch (const std::runtime_error& error) {
  throw std::runtime_error(plan.server.address + ": " + error.what());
}

NatsConnection::~NatsConnection() {
  // First, so that no listener waits on a server that does not answer.
  natsConnection_Close(connection_.get());
}

void NatsConnection::try_out(const std::string& subject) {
  natsSubscription* subscription = nullptr;
  check(natsConnection_SubscribeSync(&subscription, connection_.get(), subject.c_str()));
  const Owned<natsSubscription> owner(subscription, natsSubscription_Destroy);
  check(natsConnection_PublishString(connection_.get(), subject.c_str(), ""));
  check(natsConnection_FlushTimeout(connection_.get(), patience_ms));
  if (const char* details = nullptr; natsConnection_GetLastError(connection_.get(), &details) != NATS_OK)
    throw std::runtime_error(in_words(NATS_ERR, details));
}

void NatsConnection::listen(const std::string& subject, const Bus::Subscriber& subscriber) {
  natsSubscription* subscription = nullptr;
  if (natsConnection_SubscribeSync(&subscription, connection_.get(), subject.c_str()) != NATS_OK)
    return natsConnection_Close(connection_.get());
  listeners_[subject] = std::make_unique<Listener>(subscription, subscriber);
}

void NatsConnection::forget(const std::string& subject) {
  listeners_.erase(subject);
}

bool NatsConnection::publish(const std::string& subject, std::string_view bytes) {
  return natsConnection_Publish(connection_.get(), subject.c_str(), bytes.data(),
                                static_cast<int>(bytes.size())) == NATS_OK;
}

std::size_t NatsConnection::most_payload_bytes() const {
  return static_cast<std::size_t>(
      std::max<std::int64_t>(natsConnection_GetMaxPayload(connection_.get()), 64));
}

void NatsConnection::flush() {
  natsConnection_FlushTimeout(connection_.get(), patience_ms / 2);
}

bool NatsConnection::is_up() const {
  return natsConnection_Status(connection_.get()) == NATS_CONN_STATUS_CONNECTED;
}

bool NatsConnection::is_lost() const {
  return natsConnection_IsClosed(connection_.get()) || has_been_denied(connection_.get());
}

std::string NatsConnection::problem() const {
  const char* details = nullptr;
  const natsStatus status = natsConnection_GetLastError(connection_.get(), &details);
  return address_ + ": " + (status == NATS_OK ? "the connection was lost" : in_words(status, details));
}

void NatsConnection::Destroy::operator()(natsConnection* connection) const {
  natsConnection_Destroy(connection);
}

}  // namespace passerby::bus
