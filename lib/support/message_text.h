#ifndef SEACORAL_LIB_SUPPORT_MESSAGE_TEXT_H_
#define SEACORAL_LIB_SUPPORT_MESSAGE_TEXT_H_

#include <string>

#include "absl/strings/ascii.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"

namespace seacoral {

// Protobuf's text format on one line. ShortDebugString would not do: from protobuf 30 on, it
// differs from run to run and cannot be parsed.
inline std::string MessageText(const google::protobuf::Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  if (printer.PrintToString(message, &text)) absl::StripTrailingAsciiWhitespace(&text);
  return text;
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_MESSAGE_TEXT_H_
