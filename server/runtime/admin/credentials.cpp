#include "runtime/admin/credentials.hpp"

#include <sodium.h>
#include <filesystem>

#include <fstream>
#include "runtime/files.hpp"
#include "store/accounts/passwords.hpp"
#include "store/private_files.hpp"

namespace passerby::runtime::admin {
namespace {

constexpr const char* url_file = "/admin.url";
constexpr const char* token_file = "/admin.token";
constexpr const char* port_file = "/admin.port";
constexpr std::size_t shortest_token = 32;

std::string read_line(const std::string& path) {
  const std::string text = read_whole_file(path);
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

Credentials Credentials::read(const std::string& data_folder) try {
  return {read_line(data_folder + url_file), read_line(data_folder + token_file)};
} catch (const std::system_error& error) {
  if (error.code() != std::errc::no_such_file_or_directory) throw;
  throw std::runtime_error("no server is using the data folder " + data_folder +
                           "; name its folder with --data");
}

std::uint16_t Credentials::last_port(const std::string& data_folder) {
  std::uint16_t port = 0;
  std::ifstream(data_folder + port_file) >> port;
  return port;
}

PostedCredentials::PostedCredentials(const std::string& data_folder, net::Address address, std::string token)
    : url_path_(data_folder + url_file) {
  if (address.host == "0.0.0.0") address.host = "127.0.0.1";
  if (address.host == "::") address.host = "::1";
  const std::string token_path = data_folder + token_file;
  store::make_private(token_path);
  const std::string before = std::filesystem::exists(token_path) ? read_line(token_path) : "";
  if (token.empty()) token = before.size() < shortest_token ? store::new_secret() : before;
  credentials_ = {"http://" + address.to_string(), std::move(token)};

  if (credentials_.token != before)
    PrivateFile(token_path, PrivateFile::Start::afresh).append(credentials_.token + '\n');
  PrivateFile(data_folder + port_file, PrivateFile::Start::afresh)
      .append(std::to_string(address.port) + '\n');
  PrivateFile(url_path_, PrivateFile::Start::afresh).append(credentials_.url + '\n');
}

PostedCredentials::~PostedCredentials() {
  std::error_code absent;
  std::filesystem::remove(url_path_, absent);
}

bool PostedCredentials::is_token(std::string_view shown) const {
  const std::string& token = credentials_.token;
  return shown.size() == token.size() && sodium_memcmp(shown.data(), token.data(), token.size()) == 0;
}

}  // namespace passerby::runtime::admin
