#ifndef SEACORAL_LIB_C_REPLAY_CALL_TEXT_H_
#define SEACORAL_LIB_C_REPLAY_CALL_TEXT_H_

#include <string>
#include <vector>

namespace seacoral {

// Calls are lines of lib/c/runtime/call_log.h, in which `?` stands for any argument.

// Puts `?` for each argument in which `calls` and `others` differ, and ends `calls` where they go
// to different functions. Returns whether both lists were gone through.
bool KeepAgreedCalls(const std::vector<std::string>& others, std::vector<std::string>* calls);

// `others`, each in the position of the one among `calls` that is most like it.
std::vector<std::string> InOrderOf(const std::vector<std::string>& calls,
                                   std::vector<std::string> others);

// `call`, with `?` for each argument that `other` has a different value for.
std::string WithoutOtherArguments(const std::string& call, const std::string& other);

bool MayBeOneCall(const std::string& first, const std::string& second);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_REPLAY_CALL_TEXT_H_
