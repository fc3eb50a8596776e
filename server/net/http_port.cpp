#include "net/http_port.hpp"

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <deque>
#include <map>
#include <sstream>

#include "net/beast_stream.hpp"
#include "net/websocket.hpp"

namespace passerby::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

constexpr std::size_t most_connections = 4096;
/// For the whole request, and then for each piece of the response.
constexpr std::chrono::seconds time_limit{10};
constexpr std::size_t most_body_bytes = 16 << 10;
constexpr std::size_t piece_bytes = 32 << 10;

constexpr std::string_view use_https =
    "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\nthis port speaks only "
    "TLS; use https://\n";

class Exchange;

/// What all of the port's loops use.
struct Common {
  HttpPort::Handlers handlers;
  IpNetworks proxies;
  AddressQuota in_all;
  AddressQuota by_client;
};

/// One loop's part of the port.
struct Counter : Pinned {
  Counter(EventLoop& its_loop, Common& shared)
      : loop(its_loop), common(shared), sweeper(loop, [this] { sweep(); }) {
    sweep();
  }

  void sweep();

  EventLoop& loop;
  Common& common;
  std::map<std::shared_ptr<Exchange>, AddressQuota::Share> exchanges;
  Timer sweeper;
};

/// One request, and its response.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  /// `share` is the client's. A proxy has none, until its request says whom it speaks for.
  Exchange(Counter& counter, Accepted accepted, AddressQuota::Share share)
      : counter_(counter),
        accepted_(std::move(accepted)),
        share_(std::move(share)),
        stream_(counter.loop, *transport_) {}

  void start() {
    parser_.body_limit(most_body_bytes);
    http::async_read(stream_, buffer_, parser_,
                     [self = shared_from_this()](const ErrorCode& error, std::size_t) {
                       if (!error) return self->ask();
                       self->respond(error == http::error::body_limit
                                         ? HttpResponse::with(413, "the body may have 16 KiB at most\n")
                                         : HttpResponse::with(400, "bad request\n"));
                     });
  }

  bool close_if_overdue(Clock::time_point now) {
    if (now >= deadline_) transport_->close();
    return now >= deadline_;
  }

 private:
  void ask() {
    std::string forwarded_for;
    for (auto [field, end] = request_.equal_range("X-Forwarded-For"); field != end; ++field)
      forwarded_for.append(",").append(field->value());
    IpAddress& client = accepted_.peer.address;
    const bool from_proxy = !share_;
    if (from_proxy) {
      const std::optional<IpAddress> named = forwarded_client(client, forwarded_for, counter_.common.proxies);
      if (!named) return respond(HttpResponse::with(400, "X-Forwarded-For must list IP addresses\n"));
      client = *named;
      share_ = counter_.common.by_client.take(client);
      if (!share_) return respond(HttpResponse::with(429, "too many are connected from your address\n"));
    }

    deadline_ = Clock::time_point::max();
    const std::string_view target = request_.target();
    HttpRequest request{.peer = accepted_.peer,
                        .names_a_client_in_vain = !from_proxy && !forwarded_for.empty(),
                        .method = request_.method_string(),
                        .path = target.substr(0, target.find('?')),
                        .host = request_[http::field::host],
                        .if_none_match = request_[http::field::if_none_match],
                        .authorization = request_[http::field::authorization],
                        .user_agent = request_[http::field::user_agent],
                        .body = request_.body(),
                        .accepts_gzip = http::ext_list(request_[http::field::accept_encoding]).exists("gzip"),
                        .asks_for_websocket = beast::websocket::is_upgrade(request_)};
    if (request_.count(http::field::origin) > 0) request.origin = request_[http::field::origin];
    if (request_.count("Idempotency-Key") > 0) request.idempotency_key = request_["Idempotency-Key"];
    counter_.common.handlers.answer(request, [weak = weak_from_this()](HttpResponse response) {
      if (const std::shared_ptr<Exchange> self = weak.lock()) self->respond(std::move(response));
    });
  }

  void respond(HttpResponse response) {
    if (response.status != HttpResponse::upgrade) {
      transport_->write(head_of(response));
      body_ = std::move(response.body);
      if (body_ && request_.method() != http::verb::head) unsent_ = *body_;
    } else if (auto socket = accept_websocket(counter_.loop, transport_, request_,
                                              beast::buffers_to_string(buffer_.data()))) {
      counter_.exchanges.erase(shared_from_this());
      return counter_.common.handlers.on_websocket({accepted_.loop, std::move(socket), accepted_.peer});
    }
    send_piece();
  }

  static std::string head_of(const HttpResponse& response) {
    http::response<http::empty_body> head;
    head.result(response.status);
    head.keep_alive(false);
    if (response.body) {
      head.set(http::field::content_type, response.content_type);
      head.content_length(response.body->size());
    }
    head.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) head.set(name, value);
    std::ostringstream text;
    text << head.base();
    return std::move(text).str();
  }

  void send_piece() {
    deadline_ = Clock::now() + time_limit;
    const std::string_view piece = unsent_.substr(0, piece_bytes);
    unsent_.remove_prefix(piece.size());
    transport_->write(piece);
    if (unsent_.empty()) transport_->finish();
    transport_->when_drained([weak = weak_from_this()] {
      const std::shared_ptr<Exchange> self = weak.lock();
      if (self) self->unsent_.empty() ? self->await_the_end() : self->send_piece();
    });
  }

  /// Closing with input unread would reset the connection, and lose the response.
  void await_the_end() {
    transport_->read(waste_, reader_from([self = shared_from_this()](const ErrorCode& error, std::size_t) {
                       if (!error) return self->await_the_end();
                       self->counter_.exchanges.erase(self);
                     }));
  }

  Counter& counter_;
  Accepted accepted_;
  const std::shared_ptr<Transport>& transport_ = accepted_.transport;
  AddressQuota::Share share_;
  BeastStream stream_;
  Clock::time_point deadline_ = Clock::now() + time_limit;
  beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  const http::request<http::string_body>& request_ = parser_.get();
  std::shared_ptr<const std::string> body_;
  std::string_view unsent_;
  std::array<char, 512> waste_{};
};

void Counter::sweep() {
  const Clock::time_point now = Clock::now();
  std::erase_if(exchanges, [now](const auto& each) { return each.first->close_if_overdue(now); });
  sweeper.fire_at(now + std::chrono::seconds(1));
}

}  // namespace

struct HttpPort::State {
  State(std::span<EventLoop> loops, const Listening& listening, Handlers given)
      : common{std::move(given), listening.protection.proxies, AddressQuota({}, most_connections),
               AddressQuota(listening.per_address)},
        acceptor(loops, listening, use_https, [this](Accepted accepted, ProxyHeader::State header) {
          if (header != ProxyHeader::State::malformed) admit(std::move(accepted));
        }) {
    for (EventLoop& loop : loops) counters.emplace_back(loop, common);
  }

  void admit(Accepted accepted) {
    const IpAddress address = accepted.peer.address;
    const bool is_proxy = common.proxies.contains(address);
    AddressQuota::Share place = common.in_all.take(address);
    AddressQuota::Share share = is_proxy ? nullptr : common.by_client.take(address);
    if (!place || (!is_proxy && !share)) return;
    Counter& counter = counters[accepted.loop];
    counter.loop.post(
        [&counter, accepted = std::move(accepted), place = std::move(place), share = std::move(share)] {
          const auto exchange = std::make_shared<Exchange>(counter, accepted, share);
          counter.exchanges.emplace(exchange, place);
          exchange->start();
        });
  }

  Common common;
  std::deque<Counter> counters;
  Acceptor acceptor;
};

HttpPort::HttpPort(std::span<EventLoop> loops, const Listening& listening, Handlers handlers)
    : state_(std::make_unique<State>(loops, listening, std::move(handlers))) {}

HttpPort::~HttpPort() = default;

Address HttpPort::address() const {
  return state_->acceptor.address();
}

}  // namespace passerby::net
