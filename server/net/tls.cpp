#include "net/tls.hpp"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>
#include <boost/asio/error.hpp>
#include <cstring>

namespace passerby::net {
namespace {

namespace errc = boost::system::errc;

/// The first error is the cause, and the later ones are OpenSSL's callers passing it up.
std::string take_cause() {
  const unsigned long code = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(code)) return std::strerror(ERR_GET_REASON(code));
  const char* reason = ERR_reason_error_string(code);
  return reason != nullptr ? reason : "OpenSSL gives no reason";
}

/// OpenSSL works on memory alone, so that writing never waits and the transport below keeps the only queue.
class TlsTransport : public Layer {
 public:
  TlsTransport(std::shared_ptr<Transport> carrier, SSL_CTX* context, EventLoop& loop,
               std::string_view refusal)
      : Layer(std::move(carrier)), ssl_(SSL_new(context), SSL_free), loop_(loop), refusal_(refusal) {
    if (!ssl_) throw std::bad_alloc();
    SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_accept_state(ssl_.get());
  }

  void read(std::span<char> into, std::shared_ptr<Reader> reader) override {
    if (SSL_has_pending(ssl_.get()) == 0 && BIO_ctrl_pending(SSL_get_rbio(ssl_.get())) == 0)
      return fetch(into, std::move(reader));
    loop_.post([this, into, waiting = std::move(reader)] { decrypt(into, waiting); });
  }

  ErrorCode write(std::string_view bytes) override {
    if (SSL_is_init_finished(ssl_.get()) == 0) return make_error_code(errc::not_connected);
    std::string records;
    while (!bytes.empty()) {
      // A record at a time, since OpenSSL's buffer never shrinks.
      std::size_t taken = 0;
      ERR_clear_error();
      if (SSL_write_ex(ssl_.get(), bytes.data(),
                       std::min<std::size_t>(bytes.size(), SSL3_RT_MAX_PLAIN_LENGTH), &taken) != 1)
        return make_error_code(errc::protocol_error);
      bytes.remove_prefix(taken);
      collect(records);
    }
    return below->write(records);
  }

  void finish() override {
    SSL_shutdown(ssl_.get());
    flush();
    below->finish();
  }

 private:
  void fetch(std::span<char> into, std::shared_ptr<Reader> reader) {
    below->read(chunk_, reader_from([this, into, waiting = std::move(reader)](const ErrorCode& error,
                                                                              std::size_t size) {
                  if (error) return waiting->on_read(error, 0);
                  if (const std::string_view refusal = std::exchange(refusal_, {});
                      !refusal.empty() && chunk_[0] != SSL3_RT_HANDSHAKE) {
                    below->write(refusal);
                    return waiting->on_read(make_error_code(errc::protocol_error), 0);
                  }
                  BIO_write(SSL_get_rbio(ssl_.get()), chunk_.data(), static_cast<int>(size));
                  decrypt(into, waiting);
                }));
  }

  void decrypt(std::span<char> into, const std::shared_ptr<Reader>& reader) {
    std::size_t size = 0;
    ERR_clear_error();
    const int outcome = SSL_get_error(ssl_.get(), SSL_read_ex(ssl_.get(), into.data(), into.size(), &size));
    // Reading also answers the handshake.
    flush();
    switch (outcome) {
      case SSL_ERROR_NONE: return reader->on_read({}, size);
      case SSL_ERROR_WANT_READ: return fetch(into, reader);
      case SSL_ERROR_ZERO_RETURN: return reader->on_read(boost::asio::error::eof, 0);
      default: return reader->on_read(make_error_code(errc::protocol_error), 0);
    }
  }

  void collect(std::string& records) {
    BIO* outgoing = SSL_get_wbio(ssl_.get());
    char* bytes = nullptr;
    if (const long size = BIO_get_mem_data(outgoing, &bytes); size > 0) records.append(bytes, size);
    BIO_reset(outgoing);
  }

  /// A failure shows in the next read.
  void flush() {
    std::string records;
    collect(records);
    if (!records.empty()) below->write(records);
  }

  std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
  EventLoop& loop_;
  /// Empty once the first byte has been seen.
  std::string_view refusal_;
  std::array<char, 2048> chunk_{};
};

}  // namespace

Tls::Tls(std::string certificate_path, std::string key_path)
    : certificate_path_(std::move(certificate_path)), key_path_(std::move(key_path)) {
  reload();
}

void Tls::reload() {
  ERR_clear_error();
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (!context) throw std::runtime_error("cannot start TLS: " + take_cause());
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
  // It would otherwise ask at the terminal, and stop the network.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return -1; });
  if (SSL_CTX_use_certificate_chain_file(context.get(), certificate_path_.c_str()) != 1)
    throw std::runtime_error(fmt::format("cannot use {} as tls_certificate, which is a PEM file: {}",
                                         certificate_path_, take_cause()));
  if (SSL_CTX_use_PrivateKey_file(context.get(), key_path_.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1)
    throw std::runtime_error(
        fmt::format("cannot use {} as tls_key, which is the certificate's key in PEM with no passphrase: {}",
                    key_path_, take_cause()));
  // At the start it is all there is, but it must not replace one that works.
  if (context_ && X509_cmp_current_time(X509_get0_notAfter(SSL_CTX_get0_certificate(context.get()))) < 0)
    throw std::runtime_error(
        fmt::format("cannot use {} as tls_certificate: it has expired", certificate_path_));
  context_ = context;
}

std::shared_ptr<Transport> Tls::protect(std::shared_ptr<Transport> transport, EventLoop& loop,
                                        std::string_view refusal) const {
  return std::make_shared<TlsTransport>(std::move(transport), context_.get(), loop, refusal);
}

}  // namespace passerby::net
