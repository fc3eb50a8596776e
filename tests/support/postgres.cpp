#include "support/postgres.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <csignal>

namespace passerby::test {

namespace {

std::string output_of(std::vector<std::string> command) {
  const std::string program = command.front();
  const Result result = run_program(std::move(command));
  if (result.status != 0) throw std::runtime_error(program + " failed: " + result.err);
  return result.out.substr(0, result.out.find('\n'));
}

}  // namespace

Postgres::Postgres() : programs_(output_of({"pg_config", "--bindir"})) {
  if (geteuid() == 0) output_of({"chown", "nobody", folder_.path()});
  // Most tests take less time than `initdb` does, so the first keeps what it made.
  const std::string blank =
      built_program(fmt::format("postgres-{:x}-{}.tar", std::hash<std::string>()(programs_), geteuid()));
  if (std::filesystem::exists(blank)) {
    output_of({"tar", "-xf", blank, "-C", folder_.path()});
  } else {
    output_of(command("initdb", {"--no-sync", "--auth=trust", "--username=passerby", "--encoding=UTF8",
                                 "--no-locale", folder_.path("data")}));
    const std::string draft = fmt::format("{}.{}", blank, getpid());
    output_of({"tar", "-cf", draft, "-C", folder_.path(), "data"});
    std::filesystem::rename(draft, blank);
  }
  start();
}

Postgres::Postgres(StandbyOf of) : programs_(of.primary.programs_) {
  if (geteuid() == 0) output_of({"chown", "nobody", folder_.path()});
  output_of(command("pg_basebackup", {"--no-sync", "--checkpoint=fast", "--write-recovery-conf", "--dbname",
                                      of.primary.url(), "--pgdata", folder_.path("data")}));
  start();
  of.primary.psql("ALTER SYSTEM SET synchronous_standby_names = '*'");
  of.primary.psql("SELECT pg_reload_conf()");
  await("the standby to be synchronous",
        [&] { return of.primary.psql("SELECT sync_state FROM pg_stat_replication") == "sync"; });
}

Postgres::~Postgres() {
  if (!server_->has_ended()) kill(id(), SIGQUIT);
  while (!server_->has_ended()) usleep(1000);
}

std::string Postgres::url(const std::string& database) const {
  return "postgresql://passerby@/" + database + "?host=" + folder_.path();
}

std::string Postgres::add_database(const std::string& name) const {
  output_of({programs_ + "/createdb", "--maintenance-db", url(), name});
  return url(name);
}

std::string Postgres::psql(const std::string& sql) const {
  return output_of(
      {programs_ + "/psql", "--no-psqlrc", "--no-align", "--tuples-only", "--command", sql, url()});
}

void Postgres::start() {
  server_ =
      std::make_unique<Process>(command("postgres", {"-D", folder_.path("data"), "-k", folder_.path(), "-c",
                                                     "listen_addresses=", "-c", "shared_buffers=32MB"}));
  await("PostgreSQL to start", [this] {
    if (server_->has_ended()) throw std::runtime_error(server_->err());
    return server_->err().find("is ready to accept") != std::string::npos;
  });
}

void Postgres::crash() {
  server_->stop(SIGQUIT);
}

std::vector<std::string> Postgres::command(const std::string& program,
                                           const std::vector<std::string>& arguments) const {
  std::vector<std::string> words;
  // It refuses to run as root.
  if (geteuid() == 0)
    words = {"setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "--pdeathsig=QUIT"};
  words.insert(words.end(), {"env", "LC_ALL=C", programs_ + "/" + program});
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

}  // namespace passerby::test
