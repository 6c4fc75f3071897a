#include "lib/c/unit/shapes.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using Kind = PointerFact::Kind;

constexpr char kCapacityWords[] = "cap capacity alloc allocated max maxlen room";
constexpr char kPositionWords[] = "i j k idx index pos position offset off start first head tail";
constexpr char kEndWords[] = "end eof last limit lim stop e";
constexpr int kSureScore = 100;

bool Meet(const std::set<std::string>& cells, const PointerFlow::Cells& others) {
  return std::ranges::any_of(cells, [&](const std::string& cell) { return others.contains(cell); });
}

// How many elements to give an array that the code indexes with no known limit.
uint64_t Plenty(const Type& element) {
  if (!IsScalar(element)) return 4;
  return element.size == 1 ? 256 : 64;
}

// The lower-case words of a name in any style: "rxBufLen" and "rx_buf_len" have the same.
std::vector<std::string> WordsOf(const std::string& name) {
  std::vector<std::string> words = {""};
  for (size_t i = 0; i < name.size(); ++i) {
    const bool starts = i > 0 && absl::ascii_isupper(name[i]) && !absl::ascii_isupper(name[i - 1]);
    if (starts || !absl::ascii_isalpha(name[i])) words.emplace_back();
    if (absl::ascii_isalpha(name[i])) words.back() += absl::ascii_tolower(name[i]);
  }
  std::erase(words, "");
  return words;
}

ptrdiff_t SharedWords(const std::string& a, const std::string& b) {
  const std::vector<std::string> others = WordsOf(b);
  return std::ranges::count_if(
      WordsOf(a), [&](const std::string& word) { return std::ranges::count(others, word) > 0; });
}

}  // namespace

bool HasWord(const std::string& name, const char* words) {
  const std::vector<std::string> known = absl::StrSplit(words, ' ');
  const std::vector<std::string> own = WordsOf(name);
  return std::ranges::find_first_of(known, own) != known.end();
}

bool IsNamedAsSize(const std::string& name) {
  return HasWord(name, "n l nb nr num number cnt sz bytes nbytes nmemb nelem nitems argc") ||
         HasWord(name, kCapacityWords) ||
         std::ranges::any_of(WordsOf(name), [](const std::string& word) {
           return word.ends_with("len") || word.ends_with("length") || word.ends_with("size") ||
                  word.ends_with("count");
         });
}

bool IsNamed(const Type& record, const std::string& name) {
  return std::ranges::any_of(
      record.names, [&](const std::string& own) { return own == name || own == "struct " + name; });
}

std::optional<Symbol> Shapes::CastOf(const std::string& cell) const {
  const std::vector<Symbol> casts = flow_.Casts(cell);
  const auto is_whole = [&](Symbol type) {
    return TypeOf(type).size > 0 && TypeOf(type).kind != Type::kOpaque &&
           !TypeOf(type).spelling.prefix.empty();
  };
  const auto is_bytes = [&](Symbol type) { return TypeOf(type).is_character; };
  // Code that goes through bytes may also take several at a time.
  if (std::ranges::any_of(casts, is_bytes)) return std::nullopt;
  const auto found = std::ranges::find_if(casts, is_whole);
  if (found == casts.end()) return std::nullopt;
  return *found;
}

bool Shapes::IsCastToFile(const std::string& cell) const {
  const std::vector<Symbol> casts = flow_.Casts(cell);
  return !casts.empty() && std::ranges::all_of(casts, [&](Symbol type) {
    return std::ranges::count(TypeOf(type).names, "FILE") > 0;
  });
}

Shape Shapes::ShapeOf(const std::string& cell, const Type& pointer, const Type& element) const {
  const uint64_t bytes = flow_.BytesReached(cell);
  if (element.is_character && !flow_.Leads(cell, Kind::kIsFilled)) {
    const std::string& spelled = pointer.spelling.prefix;
    const bool is_read = !flow_.Leads(cell, Kind::kWrites);
    if (flow_.Leads(cell, Kind::kIsString) ||
        (spelled.starts_with("char *") && is_read && bytes == PointerFact::kVaries) ||
        (spelled.starts_with("const char *") && (bytes <= 1 || bytes == PointerFact::kVaries))) {
      return {Type::kString};
    }
  }
  if (bytes == PointerFact::kVaries) return {Type::kSeveral, Plenty(element)};
  if (bytes <= element.size) return {};
  return {Type::kSeveral, (bytes + element.size - 1) / element.size};
}

bool Shapes::MayBeArray(const Sibling& pointer, bool has_size_next) const {
  if (TypeOf(pointer.type).kind != Type::kPointer) return false;
  const Type& element = PointeeOf(pointer.type);
  if (element.kind == Type::kFunction || element.kind == Type::kOpaque) return false;
  const Kind text = has_size_next ? Kind::kNeedsTerminator : Kind::kIsString;
  if (flow_.Leads(pointer.cell, text) && !flow_.Leads(pointer.cell, Kind::kWrites)) return false;
  if (pointer.name == "argv") return true;
  const uint64_t bytes = flow_.BytesReached(pointer.cell);
  if (element.kind == Type::kVoid)
    return bytes == PointerFact::kVaries || !CastOf(pointer.cell).has_value();
  // What is only stored or handed on is an array if its neighbours' names say so.
  return bytes > element.size || flow_.Leads(pointer.cell, Kind::kIndexedBy) ||
         (element.is_character && (bytes == 0 || has_size_next));
}

bool Shapes::IsBoundedBy(const Sibling& array, const Sibling& size) const {
  const PointerFlow::Cells& pointers = flow_.From(array.cell);
  const PointerFlow::Cells& sizes = flow_.From(size.cell);
  if (Meet(flow_.Others(pointers, Kind::kSizedBy), sizes)) return true;
  PointerFlow::Cells indexes;
  for (const std::string& index : flow_.Others(pointers, Kind::kIndexedBy)) {
    // As in `p + len`; the others are indexes themselves.
    if (sizes.contains(index) && IsNamedAsSize(size.name)) return true;
    if (!sizes.contains(index)) indexes[index];
  }
  return Meet(flow_.Others(indexes, Kind::kIsBelow), sizes);
}

// How likely the integer is to count the array's elements; 0 if not at all.
int Shapes::ScoreOf(const std::vector<Sibling>& siblings, size_t array, size_t index,
                    bool are_members) const {
  const Sibling& size = siblings[index];
  const bool is_named = IsNamedAsSize(size.name);
  if (TypeOf(size.type).kind != Type::kInteger || (!is_named && HasWord(size.name, kPositionWords)))
    return 0;
  if (is_named && flow_.Others({{siblings[array].cell, 0}}, Kind::kIsSetWith).contains(size.cell))
    return kSureScore;
  const std::vector<std::string> words = WordsOf(siblings[array].name);
  const bool is_bound = IsBoundedBy(siblings[array], size);
  // `send_size` is not the size of `receive_buffer` if there is a `send_buffer`.
  const bool names_another = std::ranges::any_of(siblings, [&](const Sibling& other) {
    return TypeOf(other.type).kind == Type::kPointer &&
           SharedWords(other.name, size.name) > SharedWords(siblings[array].name, size.name);
  });
  if (names_another && (are_members || !is_bound)) return 0;
  const bool shares_name = !words.empty() && words.back().size() > 1 &&
                           absl::StrContains(absl::AsciiStrToLower(size.name), words.back());
  // In a struct, a capacity tells the array's size better than a count of the elements in use.
  const bool is_room = are_members && HasWord(size.name, kCapacityWords);
  if (!is_bound &&
      !(is_named && (shares_name || is_room || index == array + 1 || index + 1 == array)))
    return 0;
  return (is_bound ? 4 : 0) + (is_named ? 2 : 0) + (is_named && shares_name ? 4 : 0) +
         (index == array + 1 ? 1 : 0) + (is_room ? 6 : 0);
}

std::optional<size_t> Shapes::SizeOf(const std::vector<Sibling>& siblings, size_t array,
                                     bool are_members) const {
  std::optional<size_t> best;
  int best_score = 0;
  for (size_t i = 0; i < siblings.size(); ++i) {
    const int score = ScoreOf(siblings, array, i, are_members);
    if (score > best_score) std::tie(best, best_score) = std::pair(i, score);
  }
  return best;
}

bool Shapes::AreOrdered(const Sibling& a, const Sibling& b) const {
  const PointerFlow::Cells& first = flow_.From(a.cell);
  const PointerFlow::Cells& second = flow_.From(b.cell);
  return Meet(flow_.Others(first, Kind::kIsOrdered), second) ||
         Meet(flow_.Others(second, Kind::kIsOrdered), first);
}

Range Shapes::RangeFrom(const std::vector<Sibling>& siblings, size_t begin) const {
  Range range = {.pointers = {begin}};
  const auto is_alike = [&](size_t i) {
    return TypeOf(siblings[i].type).kind == Type::kPointer &&
           PointeeOf(siblings[i].type) == PointeeOf(siblings[begin].type);
  };
  const Type& element = PointeeOf(siblings[begin].type);
  if (element.kind == Type::kFunction || element.kind == Type::kOpaque) return range;
  const bool is_walked = flow_.BytesReached(siblings[begin].cell) == PointerFact::kVaries;
  for (size_t i = begin + 1; i < siblings.size(); ++i) {
    if (!is_alike(i)) continue;
    const bool is_named = HasWord(siblings[i].name, kEndWords);
    const bool is_ordered = is_walked && AreOrdered(siblings[begin], siblings[i]);
    const bool is_used = flow_.BytesReached(siblings[i].cell) > 0;
    if (is_named ? is_ordered || element.is_character : is_ordered && !is_used) {
      range.ends.push_back(i);
      break;
    }
    // The end of another range may follow.
    if (!is_named && HasWord(siblings[i].name, "begin start first")) break;
  }
  for (size_t i = begin + 1; i < siblings.size() && !range.ends.empty(); ++i) {
    if (i != range.ends[0] && is_alike(i) && AreOrdered(siblings[i], siblings[range.ends[0]])) {
      range.cursors.push_back(i);
    }
  }
  return range;
}

std::vector<Range> Shapes::RangesOf(const std::vector<Sibling>& siblings, bool are_members) const {
  std::vector<Range> ranges;
  std::set<size_t> taken;
  for (size_t i = 0; i < siblings.size(); ++i) {
    if (taken.contains(i) || TypeOf(siblings[i].type).kind != Type::kPointer) continue;
    Range range = RangeFrom(siblings, i);
    if (!range.ends.empty() && taken.insert(range.ends[0]).second) {
      std::erase_if(range.cursors, [&](size_t cursor) { return !taken.insert(cursor).second; });
      ranges.push_back(std::move(range));
      continue;
    }
    const bool has_size_next = i + 1 < siblings.size() && IsNamedAsSize(siblings[i + 1].name);
    if (!MayBeArray(siblings[i], has_size_next)) continue;
    const std::optional<size_t> size = SizeOf(siblings, i, are_members);
    if (!size.has_value()) continue;
    const auto same = std::ranges::find(ranges, size, &Range::size);
    (same != ranges.end() ? *same : ranges.emplace_back(Range{.size = size})).pointers.push_back(i);
  }
  return ranges;
}

}  // namespace seacoral
