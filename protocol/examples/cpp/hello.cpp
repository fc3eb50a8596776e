// Registers, says hello, and prints what it hears. Usage: hello NAME [PORT]
#include <boost/asio/io_context.hpp>
#include <iostream>
#include <protocol/client/client.hpp>
#include <protocol/client/commands.hpp>

int main(int count, char** arguments) {
  using namespace passerby;
  const client::Endpoint server{"127.0.0.1",
                                static_cast<std::uint16_t>(count > 2 ? std::stoi(arguments[2]) : 7777)};
  boost::asio::io_context context;
  const auto hear = [&](const wire::ServerMessage& message) {
    if (message.has_error()) std::cerr << message.error().message() << '\n';
    if (message.has_chat()) std::cout << message.chat().name() << ": " << message.chat().text() << '\n';
    if (message.has_error() || message.has_chat()) context.stop();
  };
  client::Client player(context, server,
                        {hear, [](const std::string& reason) { std::cerr << reason << '\n'; }});
  player.send(client::command::sign_up(count > 1 ? arguments[1] : "Ann", "open sesame"));
  player.send(client::command::chat("Hello from C++"));
  context.run();
}
