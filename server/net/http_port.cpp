// Beast is slow to compile, so only this file includes it.
#include "net/http_port.hpp"

#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "net/acceptor.hpp"

namespace passerby::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

constexpr long most_connections = 256;
constexpr std::chrono::seconds time_limit{10};

/// One request, and its response.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Socket socket, std::shared_ptr<const HttpPort::Handler> handler)
      : stream_(std::move(socket)), handler_(std::move(handler)) {}

  void start() {
    stream_.expires_after(time_limit);
    http::async_read(
        stream_, buffer_, request_, [self = shared_from_this()](const ErrorCode& error, std::size_t) {
          self->respond(error ? HttpResponse{.status = 400, .body = "bad request\n"} : self->answer());
        });
  }

 private:
  [[nodiscard]] HttpResponse answer() const {
    if (request_.method() != http::verb::get && request_.method() != http::verb::head) {
      return {.status = 405, .body = "only GET and HEAD are allowed\n"};
    }
    const std::string_view target(request_.target().data(), request_.target().size());
    return (*handler_)(target.substr(0, target.find('?')));
  }

  void respond(HttpResponse answer) {
    response_.result(answer.status);
    response_.set(http::field::content_type, answer.content_type);
    response_.set(http::field::allow, "GET, HEAD");
    response_.keep_alive(false);
    response_.content_length(answer.body.size());
    if (request_.method() != http::verb::head) response_.body() = std::move(answer.body);
    http::async_write(stream_, response_, [self = shared_from_this()](const ErrorCode&, std::size_t) {});
  }

  beast::basic_stream<boost::asio::ip::tcp, Socket::executor_type> stream_;
  std::shared_ptr<const HttpPort::Handler> handler_;
  beast::flat_buffer buffer_;
  http::request<http::empty_body> request_;
  http::response<http::string_body> response_;
};

}  // namespace

struct HttpPort::State {
  State(EventLoop& loop, const Address& address, Handler answer)
      : handler(std::make_shared<const Handler>(std::move(answer))),
        acceptor(loop, address, [this](Socket socket) {
          // Each open exchange holds the handler, which so counts them.
          if (handler.use_count() <= most_connections)
            std::make_shared<Exchange>(std::move(socket), handler)->start();
        }) {}

  std::shared_ptr<const Handler> handler;
  Acceptor acceptor;
};

HttpPort::HttpPort(EventLoop& loop, const Address& address, Handler handler)
    : state_(std::make_unique<State>(loop, address, std::move(handler))) {}

HttpPort::~HttpPort() = default;

Address HttpPort::address() const {
  return state_->acceptor.address();
}

}  // namespace passerby::net
