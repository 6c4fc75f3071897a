// Paths, values and their messages.

#include "seacoral/model/value.h"

#include <gmock/gmock.h>

#include "google/protobuf/text_format.h"
#include "seacoral/c_unit.pb.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

using google::protobuf::FieldDescriptor;

TEST(Path, IsWrittenAsCAndReadsBack) {
  const std::vector<std::pair<Path, std::string>> paths = {
      {Path(), "p"},
      {Path().Member("a").Member("").Index(2), "p.a[2]"},
      {Path().Pointee(), "*p"},
      {Path().Pointee().Member("next").Pointee().Member("key"), "p->next->key"},
      {Path().Pointee().Index(1), "(*p)[1]"},
      {Path().Pointee().Pointee().Member("x").Pointee(), "*(*p)->x"}};
  for (const auto& [path, text] : paths) {
    EXPECT_EQ((Lvalue{"p", path}.ToC()), text);
    EXPECT_EQ(Path::Parse(path.Spell().prefix, path.Spell().suffix), path) << text;
  }
}

TEST(Path, RefusesWhatIsNoPath) {
  for (const char* text : {"a", ".", "->", "[", "[x]", "[-1]", ".a b"})
    EXPECT_EQ(Path::Parse("", text), std::nullopt) << text;
  EXPECT_EQ(Path::Parse("&", ""), std::nullopt);
  std::string endless;
  for (int i = 0; i < 100000; ++i) endless += "[0]";
  EXPECT_EQ(Path::Parse("", endless), std::nullopt);
}

TEST(Value, ErasingTheLastPartOfAMemberStopsMentioningIt) {
  Value value;
  value.SetBits(Path().Member("a").Index(3), "x");
  value.SetBits(Path().Member("a").Index(1), "y");
  value.Erase(Path().Member("a").Index(3));
  ASSERT_NE(value.Find(Path().Member("a").Index(1)), nullptr);
  value.Erase(Path().Member("a").Index(1));
  EXPECT_EQ(value, Value());
}

TEST(Value, SameInputsMayNumberTheirObjectsDifferentlyButShareAlike) {
  const auto pointing = [](uint32_t first, uint32_t second) {
    TestInputs inputs = {.objects = {{1}, {1}}};
    inputs.arguments.SetPointer(Path().Member("a"), {.object = first});
    inputs.arguments.SetPointer(Path().Member("b"), {.object = second});
    return inputs;
  };
  EXPECT_TRUE(AreSameInputs({}, pointing(0, 1), pointing(1, 0)));
  EXPECT_FALSE(AreSameInputs({}, pointing(0, 1), pointing(0, 0)));
  EXPECT_FALSE(AreSameInputs({}, pointing(0, 0), pointing(0, 1)));
}

void SetEveryField(google::protobuf::Message& message) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    if (field->type() == FieldDescriptor::TYPE_MESSAGE) {
      SetEveryField(field->is_repeated() ? *access.AddMessage(&message, field)
                                         : *access.MutableMessage(&message, field));
      continue;
    }
    const bool is_text = field->cpp_type() == FieldDescriptor::CPPTYPE_STRING;
    ASSERT_TRUE(google::protobuf::TextFormat::ParseFieldValueFromString(is_text ? "'x'" : "1",
                                                                        field, &message));
  }
}

// A field that is added to the schema and not to the model would be lost on the way to plugins.
TEST(Wire, KeepsEveryFieldOfAUnit) {
  pb::CUnit message;
  SetEveryField(message);
  EXPECT_EQ(ToMessage(*ReadUnitCode(message)).DebugString(), message.DebugString());
}

}  // namespace
}  // namespace seacoral
