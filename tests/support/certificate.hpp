#pragma once

#include "support/process.hpp"

namespace passerby::test {

/// Writes a self-signed `certificate.pem` and its `key.pem`. `name` is such as "IP:127.0.0.1".
inline void write_certificate(const TempDir& folder, const std::string& name, int days = 1) {
  const auto openssl = [](std::vector<std::string> words) {
    words.insert(words.begin(), "openssl");
    if (const Result result = run_program(words); result.status != 0) throw std::runtime_error(result.err);
  };
  folder.write("extensions", "subjectAltName=" + name);
  openssl(
      {"genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256", "-out", folder.path("key.pem")});
  openssl({"x509", "-new", "-subj", "/CN=test", "-days", std::to_string(days), "-key", folder.path("key.pem"),
           "-extfile", folder.path("extensions"), "-out", folder.path("certificate.pem")});
}

}  // namespace passerby::test
