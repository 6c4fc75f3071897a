#include "lib/engine/store/sqlite_store.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>

#include <cerrno>
#include <functional>
#include <initializer_list>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr int kApplicationId = 0x53656143;  // "SeaC"
constexpr int kBusyMilliseconds = 2000;     // For a person's own sqlite3 session.
constexpr char kSchema[] =
#include "embedded/schema.sql.inc"
    ;

using Row = std::vector<std::string>;

// The kernel lets go of it when its holder dies, so there is no stale lock to clean up.
absl::StatusOr<Descriptor> Lock(const std::filesystem::path& file) {
  const std::string name = file.string() + ".lock";
  Descriptor lock(open(name.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock.valid()) return SystemError("write " + name);
  if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) return SystemError("lock " + name);
  return absl::UnavailableError(absl::StrCat("another run is using the work folder ",
                                             file.parent_path().string(),
                                             "; wait for it, or set run.workdir to another"));
}

class SqliteStore final : public Store {
 public:
  SqliteStore(std::filesystem::path file, Descriptor lock)
      : file_(std::move(file)), lock_(std::move(lock)) {}
  SqliteStore(const SqliteStore&) = delete;
  SqliteStore& operator=(const SqliteStore&) = delete;
  ~SqliteStore() override { sqlite3_close(database_); }

  absl::Status Open() {
    SC_RETURN_IF_ERROR(Check(sqlite3_open(file_.c_str(), &database_)));
    sqlite3_busy_timeout(database_, kBusyMilliseconds);
    SC_ASSIGN_OR_RETURN(const int owner, Number("PRAGMA application_id"));
    SC_ASSIGN_OR_RETURN(const int tables, Number("SELECT count(*) FROM sqlite_master"));
    const bool fresh = owner == 0 && tables == 0;
    if (!fresh) SC_RETURN_IF_ERROR(CheckExisting(owner));
    // With NORMAL, a commit survives the death of the process and waits for no disk.
    SC_RETURN_IF_ERROR(Script("PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL"));
    if (!fresh) return absl::OkStatus();
    return Transaction([&] {
      return Script(absl::StrCat(kSchema, "PRAGMA application_id = ", kApplicationId,
                                 "; PRAGMA user_version = ", kStoreFormat));
    });
  }

  absl::StatusOr<History> Load(const std::string& entrypoint) override {
    const std::scoped_lock lock(mutex_);
    History history;
    SC_ASSIGN_OR_RETURN(const std::vector<Row> units,
                        Query("SELECT fingerprint FROM units WHERE entrypoint = ?", {entrypoint}));
    if (units.empty()) return history;
    history.fingerprint = units[0][0];
    SC_ASSIGN_OR_RETURN(
        const std::vector<Row> rows,
        Query("SELECT record, digest FROM records WHERE entrypoint = ? ORDER BY id", {entrypoint}));
    for (const Row& row : rows) {
      if (Digest(row[0]) != row[1] || !history.records.emplace_back().ParseFromString(row[0])) {
        return Damaged(absl::StrCat("a result for ", Quoted(entrypoint), " is not as written"));
      }
    }
    return history;
  }

  absl::Status Replace(const std::string& entrypoint, const History& history) override {
    const std::scoped_lock lock(mutex_);
    return Transaction([&] {
      SC_RETURN_IF_ERROR(Query("DELETE FROM records WHERE entrypoint = ?", {entrypoint}).status());
      for (const pb::Record& record : history.records) {
        SC_RETURN_IF_ERROR(Append(entrypoint, record));
      }
      return Query("REPLACE INTO units VALUES (?, ?)", {entrypoint, history.fingerprint}).status();
    });
  }

  absl::Status Append(const std::string& entrypoint, const pb::Record& record) override {
    const std::scoped_lock lock(mutex_);
    const std::string bytes = record.SerializeAsString();
    return Query("INSERT INTO records (entrypoint, record, digest) VALUES (?, ?, ?)",
                 {entrypoint, bytes, Digest(bytes)})
        .status();
  }

 private:
  absl::Status CheckExisting(int owner) {
    if (owner != kApplicationId) return Foreign();
    SC_ASSIGN_OR_RETURN(const int format, Number("PRAGMA user_version"));
    if (format > kStoreFormat) {
      return absl::FailedPreconditionError(absl::StrCat(
          file_.string(), " has store format ", format, ", and this SeaCoral reads up to ",
          kStoreFormat, "; use a newer SeaCoral, or set run.workdir to another folder"));
    }
    SC_ASSIGN_OR_RETURN(const std::vector<Row> faults, Query("PRAGMA quick_check(1)"));
    if (faults.empty() || faults[0][0] == "ok") return absl::OkStatus();
    return Damaged("it fails SQLite's integrity check");
  }

  absl::Status Foreign() const {
    return absl::FailedPreconditionError(
        file_.string() + " is not a SeaCoral store; move it away, or set run.workdir to another");
  }

  absl::Status Damaged(absl::string_view how) const {
    return absl::DataLossError(
        absl::StrCat(file_.string(), " is damaged (", how, "); remove it to start afresh"));
  }

  absl::Status Check(int code) const {
    if (code == SQLITE_OK || code == SQLITE_DONE) return absl::OkStatus();
    const char* message = sqlite3_errmsg(database_);
    if (code == SQLITE_NOTADB) return Foreign();
    // Our statements are fixed, so a plain error means that a table is not as we made it.
    if (code == SQLITE_CORRUPT || code == SQLITE_ERROR) return Damaged(message);
    // SQLite's own words for these do not tell a full disk from a failing one.
    const int cause = sqlite3_system_errno(database_);
    if (cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN)) {
      errno = cause;
      return SystemError("use " + file_.string());
    }
    return absl::UnavailableError(absl::StrCat("cannot use ", file_.string(), ": ", message));
  }

  absl::Status Script(const std::string& statements) {
    return Check(sqlite3_exec(database_, statements.c_str(), nullptr, nullptr, nullptr));
  }

  absl::Status Transaction(const std::function<absl::Status()>& work) {
    SC_RETURN_IF_ERROR(Script("BEGIN IMMEDIATE"));
    absl::Status status = work();
    if (status.ok()) status = Script("COMMIT");
    if (!status.ok()) Script("ROLLBACK").IgnoreError();
    return status;
  }

  absl::StatusOr<std::vector<Row>> Query(const char* text,
                                         std::initializer_list<absl::string_view> blobs = {}) {
    sqlite3_stmt* statement = nullptr;
    SC_RETURN_IF_ERROR(Check(sqlite3_prepare_v2(database_, text, -1, &statement, nullptr)));
    const absl::Cleanup finalize = [&] { sqlite3_finalize(statement); };
    int position = 0;
    for (const absl::string_view blob : blobs) {
      SC_RETURN_IF_ERROR(Check(
          sqlite3_bind_blob64(statement, ++position, blob.data(), blob.size(), SQLITE_STATIC)));
    }
    std::vector<Row> rows;
    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
      Row& row = rows.emplace_back();
      for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
        row.emplace_back(bytes, bytes + sqlite3_column_bytes(statement, column));
      }
    }
    SC_RETURN_IF_ERROR(Check(code));
    return rows;
  }

  absl::StatusOr<int> Number(const char* text) {
    SC_ASSIGN_OR_RETURN(const std::vector<Row> rows, Query(text));
    int number = 0;
    if (rows.empty() || !absl::SimpleAtoi(rows[0][0], &number)) return Foreign();
    return number;
  }

  std::filesystem::path file_;
  Descriptor lock_;
  std::recursive_mutex mutex_;
  sqlite3* database_ = nullptr;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> OpenStore(const std::filesystem::path& file) {
  SC_ASSIGN_OR_RETURN(Descriptor lock, Lock(file));
  auto store = std::make_unique<SqliteStore>(file, std::move(lock));
  SC_RETURN_IF_ERROR(store->Open());
  return store;
}

}  // namespace seacoral
