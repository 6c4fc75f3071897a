#ifndef SEACORAL_LIB_SUPPORT_MESSAGE_FIELDS_H_
#define SEACORAL_LIB_SUPPORT_MESSAGE_FIELDS_H_

#include <boost/preprocessor.hpp>
#include <concepts>
#include <cstdint>
#include <ranges>
#include <string>
#include <tuple>
#include <type_traits>

#include "google/protobuf/message.h"
#include "lib/support/text.h"

namespace seacoral {

// Lists, once, the members that a plain struct has in common with a protobuf message. CopyToMessage
// and CopyFromMessage then work on it. Use it in namespace seacoral, so that they find it.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SC_VISIT_FIELD(unused, self, name) visit(BOOST_PP_STRINGIZE(name), self.name);
#define SC_MESSAGE_FIELDS(Struct, ...)                                                 \
  template <typename Self>                                                             \
    requires std::same_as<std::remove_const_t<Self>, Struct>                           \
  void ForEachField(Self& self, const auto& visit) {                                   \
    BOOST_PP_SEQ_FOR_EACH(SC_VISIT_FIELD, self, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)) \
  }                                                                                    \
  static_assert(true)
// NOLINTEND(bugprone-macro-parentheses)

// A member that is zero or empty is left out of the message. Text becomes UTF-8 unless it is
// `bytes`.
void CopyToMessage(const auto& from, google::protobuf::Message& to);
void CopyFromMessage(const google::protobuf::Message& from, auto& to);

namespace message_fields {

using Field = const google::protobuf::FieldDescriptor*;
using google::protobuf::Message;
using Access = google::protobuf::Reflection;

template <typename T>
concept Optional = requires(T value) { value.has_value(); };

// The functions of protobuf that set, add, get and index a field of this type.
template <typename T>
constexpr auto Accessors() {
#define SC_ACCESSORS(Name) \
  std::tuple(&Access::Set##Name, &Access::Add##Name, &Access::Get##Name, &Access::GetRepeated##Name)
  if constexpr (std::is_enum_v<T>) return SC_ACCESSORS(EnumValue);
  if constexpr (std::same_as<T, std::string>) {
    // Newer versions of protobuf overload these, so the type has to choose.
    using Setter = void (Access::*)(Message*, Field, std::string) const;
    return std::tuple(static_cast<Setter>(&Access::SetString),
                      static_cast<Setter>(&Access::AddString), &Access::GetString,
                      &Access::GetRepeatedString);
  }
  if constexpr (std::same_as<T, bool>) return SC_ACCESSORS(Bool);
  if constexpr (std::same_as<T, double>) return SC_ACCESSORS(Double);
  if constexpr (std::same_as<T, int32_t>) return SC_ACCESSORS(Int32);
  if constexpr (std::same_as<T, uint32_t>) return SC_ACCESSORS(UInt32);
  if constexpr (std::same_as<T, int64_t>) return SC_ACCESSORS(Int64);
  if constexpr (std::same_as<T, uint64_t>) return SC_ACCESSORS(UInt64);
#undef SC_ACCESSORS
}

template <typename T>
concept Scalar = std::is_scalar_v<T> || std::same_as<T, std::string>;

template <typename T>
void Put(const T& value, Message& message, Field field) {
  const Access& access = *message.GetReflection();
  if constexpr (Scalar<T>) {
    const auto put =
        field->is_repeated() ? std::get<1>(Accessors<T>()) : std::get<0>(Accessors<T>());
    if constexpr (std::same_as<T, std::string>) {
      (access.*put)(&message, field, field->type() == field->TYPE_BYTES ? value : ToUtf8(value));
    } else {
      (access.*put)(&message, field,
                    static_cast<std::conditional_t<std::is_enum_v<T>, int, T>>(value));
    }
  } else if constexpr (Optional<T>) {
    if (value.has_value()) Put(*value, message, field);
  } else if constexpr (std::ranges::range<T>) {
    for (const auto& item : value) Put(item, message, field);
  } else if (field->is_repeated()) {
    CopyToMessage(value, *access.AddMessage(&message, field));
  } else {
    CopyToMessage(value, *access.MutableMessage(&message, field));
    if (access.GetMessage(message, field).ByteSizeLong() == 0) access.ClearField(&message, field);
  }
}

// `index` is for a repeated field.
template <typename T>
void Get(const Message& message, Field field, int index, T& value) {
  const Access& access = *message.GetReflection();
  if constexpr (Scalar<T>) {
    value = static_cast<T>(field->is_repeated()
                               ? (access.*std::get<3>(Accessors<T>()))(message, field, index)
                               : (access.*std::get<2>(Accessors<T>()))(message, field));
  } else if constexpr (Optional<T>) {
    if (access.HasField(message, field))
      Get(message, field, 0, value.emplace(typename T::value_type()));
  } else if constexpr (std::ranges::range<T>) {
    for (int i = 0; i < access.FieldSize(message, field); ++i)
      Get(message, field, i, value.emplace_back());
  } else if (field->is_repeated()) {
    CopyFromMessage(access.GetRepeatedMessage(message, field, index), value);
  } else if (access.HasField(message, field)) {
    CopyFromMessage(access.GetMessage(message, field), value);
  }
}

}  // namespace message_fields

void CopyToMessage(const auto& from, google::protobuf::Message& to) {
  ForEachField(from, [&]<typename T>(const char* name, const T& member) {
    if constexpr (message_fields::Scalar<T>) {
      if (member == T()) return;
    }
    message_fields::Put(member, to, to.GetDescriptor()->FindFieldByName(name));
  });
}

void CopyFromMessage(const google::protobuf::Message& from, auto& to) {
  ForEachField(to, [&](const char* name, auto& member) {
    message_fields::Get(from, from.GetDescriptor()->FindFieldByName(name), 0, member);
  });
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_MESSAGE_FIELDS_H_
