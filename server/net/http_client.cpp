#include "net/http_client.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

namespace passerby::net {

HttpResponse send_post(const HttpPost& post, std::chrono::seconds patience) {
  namespace http = boost::beast::http;
  using boost::asio::ip::tcp;

  http::request<http::string_body> request(http::verb::post, post.path, 11, post.json);
  request.set(http::field::host, post.server.to_string());
  request.set(http::field::content_type, "application/json");
  for (const auto& [name, value] : post.headers) request.set(name, value);
  request.prepare_payload();

  boost::asio::io_context context;
  tcp::socket socket(context);
  ErrorCode error;
  const auto endpoints =
      tcp::resolver(context).resolve(post.server.host, std::to_string(post.server.port), error);
  if (!error) boost::asio::connect(socket, endpoints, error);
  if (!error) http::write(socket, request, error);
  if (error) throw std::runtime_error(error.message());

  boost::beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  parser.body_limit(UINT32_MAX);
  error = boost::asio::error::timed_out;
  http::async_read(socket, buffer, parser, [&](const ErrorCode& result, std::size_t) { error = result; });
  context.run_for(patience);
  if (error) throw std::runtime_error(error.message());
  return HttpResponse::with(parser.get().result_int(), std::move(parser.get().body()));
}

}  // namespace passerby::net
