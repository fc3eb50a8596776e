// The conformance suite's driver for the C++ library.
#include <boost/asio/io_context.hpp>
#include <iostream>
#include <optional>
#include <sstream>
#include <utility>

#include "protocol/client/session.hpp"
#include "protocol/client/view.hpp"
#include "protocol/messages.hpp"

namespace passerby {
namespace {

constexpr std::size_t most_frame_bytes = 64 << 20;

/// The items of a JSON list.
class List {
 public:
  void add(const std::string& json) { items_ += (items_.empty() ? "" : ",") + json; }

  void add(const google::protobuf::Message& message) {
    std::string line;
    wire::append_message(line, wire::Form::json, message);
    line.pop_back();
    add(line);
  }

  std::string take() { return '[' + std::exchange(items_, {}) + ']'; }

 private:
  std::string items_;
};

std::string rest_of(std::istream& words) {
  std::string rest;
  std::getline(words >> std::ws, rest);
  return rest;
}

wire::ClientMessage command_in(std::istream& words) {
  wire::ClientMessage command;
  wire::decode(rest_of(words), wire::Form::json, command);
  return command;
}

std::string encode(const wire::ClientMessage& command) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string frame;
  wire::append_message(frame, wire::Form::binary, command);
  std::string hex;
  for (const unsigned char byte : frame) hex += {digits[byte / 16], digits[byte % 16]};
  return '"' + hex + '"';
}

std::string decode(std::istream& pieces) {
  wire::ServerDecoder decoder(wire::Form::binary);
  List messages;
  std::string unread;
  try {
    for (std::string hex; pieces >> hex;) {
      for (std::size_t at = 0; at < hex.size(); at += 2)
        unread += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
      std::string_view rest = unread;
      while (const auto frame = wire::take_frame(rest, wire::Form::binary, most_frame_bytes)) {
        const wire::ServerMessage& message = decoder.decode(*frame);
        if (message.body_case() != wire::ServerMessage::BODY_NOT_SET) messages.add(message);
      }
      unread.erase(0, unread.size() - rest.size());
    }
  } catch (const wire::ProtocolError&) {
    return R"({"damaged":true,"messages":)" + messages.take() + '}';
  }
  return R"({"damaged":false,"messages":)" + messages.take() + '}';
}

client::Endpoint endpoint_at(const std::string& url, const std::string& trusted_file) {
  const std::size_t host = url.find("//") + 2;
  const std::size_t colon = url.rfind(':');
  return {.host = url.substr(host, colon - host),
          .port = static_cast<std::uint16_t>(std::stoi(url.substr(colon + 1))),
          .tls = url.starts_with("tls"),
          .trusted_file = trusted_file,
          .websocket = url.starts_with("ws")};
}

/// One session, and what it has heard.
class Player {
 public:
  Player(const client::Endpoint& server, const wire::ClientMessage& login)
      : session_(context_, server, login,
                 {[this](const wire::ServerMessage& message) { hear(message); },
                  [this](const std::string&) { is_closed_ = true; }}) {}

  bool send(const wire::ClientMessage& command) { return session_.send(command); }

  std::string poll() {
    context_.poll();
    return R"({"messages":)" + heard_.take() + R"(,"closed":)" + (is_closed_ ? '"' + code_ + '"' : "null") +
           '}';
  }

  [[nodiscard]] std::string view(std::uint32_t tick) const {
    List objects;
    for (const char* kind : {"player", "npc", "item"}) {
      for (const wire::Entity& each : view_.all(kind)) objects.add(view_.at(each.id(), tick).value());
    }
    List panels;
    for (const auto& [name, panel] : view_.panels()) panels.add(panel);
    return R"({"epoch":)" + std::to_string(view_.epoch()) + R"(,"objects":)" + objects.take() +
           R"(,"panels":)" + panels.take() + '}';
  }

 private:
  void hear(const wire::ServerMessage& message) {
    view_.apply(message);
    code_ = message.has_error() ? message.error().code() : "disconnected";
    if (message.body_case() != wire::ServerMessage::BODY_NOT_SET) heard_.add(message);
  }

  boost::asio::io_context context_;
  client::View view_;
  List heard_;
  std::string code_ = "disconnected";
  bool is_closed_ = false;
  client::Session session_;
};

class Driver {
 public:
  std::string answer(std::istream& words) {
    std::string verb;
    words >> verb;
    if (verb == "features") return R"(["tcp","tls","ws","reconnection","view","panels"])";
    if (verb == "encode") return encode(command_in(words));
    if (verb == "decode") return decode(words);
    if (verb == "send") return player_.value().send(command_in(words)) ? "true" : "false";
    if (verb == "poll") return player_.value().poll();
    if (verb == "view") return player_.value().view(static_cast<std::uint32_t>(std::stoul(rest_of(words))));
    if (verb == "trust") trusted_file_ = rest_of(words);
    if (verb == "close") player_.reset();
    if (std::string url; verb == "connect" && words >> url)
      player_.emplace(endpoint_at(url, trusted_file_), command_in(words));
    return "null";
  }

 private:
  std::string trusted_file_;
  std::optional<Player> player_;
};

}  // namespace
}  // namespace passerby

int main() {
  passerby::wire::silence_library_log();
  passerby::Driver driver;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::cout << driver.answer(words) << std::endl;
  }
}
