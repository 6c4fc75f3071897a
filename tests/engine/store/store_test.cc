#include <sqlite3.h>

#include <string>
#include <vector>

#include "lib/engine/store/sqlite_store.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

pb::Record TestRecord(const std::string& inputs) {
  pb::Record record;
  record.mutable_test()->set_inputs(inputs);
  return record;
}

std::vector<std::string> Inputs(const History& history) {
  std::vector<std::string> inputs;
  inputs.reserve(history.records.size());
  for (const pb::Record& record : history.records) inputs.push_back(record.test().inputs());
  return inputs;
}

class StoreTest : public ::testing::Test {
 protected:
  void Fill() const {
    ASSERT_OK_AND_ASSIGN(const auto store, OpenStore(file_));
    ASSERT_OK(store->Replace("f", {"print", {TestRecord("first inputs")}}));
  }

  void Execute(const char* statements) const {
    sqlite3* database = nullptr;
    sqlite3_open(file_.c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, statements, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
  }

  absl::StatusOr<History> Load(const std::string& entrypoint) const {
    SC_ASSIGN_OR_RETURN(const auto store, OpenStore(file_));
    return store->Load(entrypoint);
  }

  // Why the store cannot be read. Trying must not change it.
  std::string Refusal() const {
    const std::string before = scratch_.Read("store");
    const std::string message = Message(Load("f").status());
    EXPECT_TRUE(scratch_.Read("store") == before);
    EXPECT_THAT(message, HasSubstr(file_.string()));
    return message;
  }

  Scratch scratch_;
  const std::filesystem::path file_ = scratch_.path() / "store";
};

TEST_F(StoreTest, KeepsEachUnitsRecordsInOrder) {
  const std::string binary("\0\xff'", 3);
  Fill();
  {
    ASSERT_OK_AND_ASSIGN(const auto store, OpenStore(file_));
    ASSERT_OK(store->Replace("caf\xe9", {"old", {TestRecord("gone")}}));
    ASSERT_OK(store->Append("f", TestRecord(binary)));
    ASSERT_OK(store->Replace("caf\xe9", {"new", {TestRecord("b"), TestRecord("a")}}));
  }
  EXPECT_THAT(Inputs(*Load("f")), ElementsAre("first inputs", binary));
  EXPECT_THAT(Inputs(*Load("caf\xe9")), ElementsAre("b", "a"));
  EXPECT_EQ(Load("caf\xe9")->fingerprint, "new");
  EXPECT_THAT(Load("other")->fingerprint, IsEmpty());
}

TEST_F(StoreTest, AReplacementThatFailsChangesNothing) {
  Fill();
  Execute("CREATE TRIGGER refuse BEFORE INSERT ON units BEGIN SELECT RAISE(FAIL, 'full'); END");
  ASSERT_OK_AND_ASSIGN(const auto store, OpenStore(file_));
  EXPECT_THAT(Message(store->Replace("f", {"new", {TestRecord("second")}})), HasSubstr("full"));
  EXPECT_THAT(Inputs(*store->Load("f")), ElementsAre("first inputs"));
}

TEST_F(StoreTest, KeepsASecondRunOut) {
  auto first = OpenStore(file_);
  EXPECT_THAT(Message(OpenStore(file_).status()), HasSubstr("another run is using"));
  first->reset();
  ASSERT_OK(OpenStore(file_).status());
}

TEST_F(StoreTest, RefusesANewerFormat) {
  Fill();
  Execute("PRAGMA user_version = 99");
  EXPECT_THAT(Refusal(), HasSubstr("has store format 99"));
}

TEST_F(StoreTest, RefusesSomebodyElsesFile) {
  Execute("CREATE TABLE addresses (street TEXT)");
  EXPECT_THAT(Refusal(), HasSubstr("is not a SeaCoral store"));
  scratch_.Write("store", std::string(5000, 'x'));
  EXPECT_THAT(Refusal(), HasSubstr("is not a SeaCoral store"));
}

TEST_F(StoreTest, RefusesADamagedFile) {
  Fill();
  const std::string whole = scratch_.Read("store");
  scratch_.Write("store", whole.substr(0, whole.size() / 2));
  EXPECT_THAT(Refusal(), HasSubstr("is damaged"));

  std::string altered = whole;
  altered.at(altered.find("first inputs")) = 'F';
  scratch_.Write("store", altered);
  EXPECT_THAT(Refusal(), HasSubstr("is damaged"));
}

TEST_F(StoreTest, AStoreOfTheFirstFormatOpensWhole) {
  std::filesystem::copy_file(SEACORAL_SOURCE_DIR "/tests/engine/store/format-1/store.sqlite",
                             file_);
  ASSERT_OK_AND_ASSIGN(const History history, Load("share"));
  EXPECT_EQ(history.records.size(), 9);
  std::vector<std::string> facts;
  for (const pb::Record& record : history.records) {
    if (record.has_shrunk_test()) facts.push_back(record.shrunk_test().analyzer());
    if (record.has_finding()) facts.push_back(record.finding().kind());
    if (record.has_proof()) facts.push_back(std::to_string(record.proof().label()));
  }
  EXPECT_THAT(facts, testing::UnorderedElementsAre("symex", "symex", "division-by-zero", "3"));
}

}  // namespace
}  // namespace seacoral
