#ifndef SEACORAL_LIB_RESULTS_COMMITTED_TABLE_FILE_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_TABLE_FILE_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/language/notation.h"

namespace seacoral {

// A TOML file of tables, each with strings and lists of strings, that both people and SeaCoral
// edit. What is not set anew keeps its text, and no edit loses a comment.
struct TableFile {
  class Table {
   public:
    // Fails, with the file and line, unless it has all of `needed` and no key but those and
    // `others`.
    absl::Status Check(const std::vector<std::string>& needed,
                       const std::vector<std::string>& others) const;
    bool Has(const std::string& key) const { return Find(key) != nullptr; }
    std::string Get(const std::string& key) const;
    std::vector<TestText::Line> GetList(const std::string& key) const;
    bool HasComment() const;
    const std::string& place() const { return place_; }  // FILE:LINE of its heading.

    void Set(const std::string& key, const std::string& value);
    // An item keeps the comment of an old one that starts with the same word.
    void SetList(const std::string& key, const std::vector<TestText::Line>& items);
    void Remove(const std::string& key);

   private:
    friend struct TableFile;

    // Some lines: a key with its value, or else the heading or what stands between keys.
    struct Part {
      std::string key;
      std::vector<TestText::Line> values;
      std::vector<std::string> lines;
      uint32_t first_line = 0;
    };

    const Part* Find(const std::string& key) const;
    Part& FindOrAdd(const std::string& key);

    std::string place_;
    std::vector<Part> parts_;
  };

  // A missing file has no tables. An error starts with the file, as `shown`, and the line.
  static absl::StatusOr<TableFile> Read(const std::filesystem::path& file,
                                        const std::string& shown);
  static absl::StatusOr<TableFile> Parse(const std::string& bytes, const std::string& shown);

  // The table of that name, which is added if it is missing.
  Table& Open(const std::string& name);
  void Rename(const std::string& from, const std::string& to);

  // In order of name, so that what two branches add seldom meets.
  std::string Text() const;

  std::string preamble;
  std::map<std::string, Table> tables;
};

// An error for the first line that git left to mark a conflict, if there is one.
absl::Status CheckNoConflict(const std::string& text, const std::string& shown);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_TABLE_FILE_H_
