#include "support/server.hpp"

#include <nlohmann/json.hpp>

#include "support/raw_socket.hpp"

namespace passerby::test {

Server::Server(const std::string& game, const std::string& data, std::vector<std::string> environment)
    : Process({built_program("passerby"), "serve", game, "--data", data, "--port", "0", "--http-port", "0"},
              std::move(environment)),
      data_(data),
      port_(announced_port(*this, "tcp")),
      http_port_(announced_port(*this, "http")) {}

std::string Server::http(const std::string& request_line) const {
  RawSocket socket(http_port_);
  socket.send(request_line + "\r\nHost: localhost\r\n\r\n");
  return socket.read_to_end();
}

std::string Server::admin_http(const std::string& head, const std::string& body) const {
  const std::string url = read_file(data_ + "/admin.url");
  RawSocket socket(static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1))));
  socket.send(head + "\r\nHost: localhost\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" +
              body);
  return socket.read_to_end();
}

std::string Server::http_body(const std::string& path) const {
  const std::string response = admin_http("GET " + path + " HTTP/1.1");
  return response.substr(response.find("\r\n\r\n") + 4);
}

Result Server::ctl(std::vector<std::string> words) const {
  words.insert(words.begin(), {"ctl", "--data", data_});
  return passerby(std::move(words));
}

void Server::await_log(const std::string& part) const {
  await("the log to say " + part, [&] { return err().find(part) != std::string::npos; });
}

std::int64_t Server::figure(const std::string& zone, const std::string& name) const {
  return health_at("/zones/" + zone + "/" + name);
}

std::int64_t Server::figure(const std::string& name) const {
  return health_at("/" + name);
}

std::int64_t Server::health_at(const std::string& json_pointer) const {
  const auto health = nlohmann::json::parse(http_body("/healthz"));
  return health.at(nlohmann::json::json_pointer(json_pointer)).get<std::int64_t>();
}

std::uint16_t announced_port(Process& process, const std::string& label) {
  await("the ready line", [&] { return process.out().ends_with('\n') || process.has_ended(); });
  const std::string line = process.out();
  const std::string before_port = ' ' + label + "=127.0.0.1:";
  const std::size_t found = line.find(before_port);
  if (!line.starts_with("ready") || found == std::string::npos)
    throw std::runtime_error("it did not start: " + process.err());
  return static_cast<std::uint16_t>(std::stoi(line.substr(found + before_port.size())));
}

}  // namespace passerby::test
