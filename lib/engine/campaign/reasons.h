#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_REASONS_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_REASONS_H_

// The words of a label's reason that advice goes by. Reasons are stored as text, so a change here
// would leave stored ones without their advice.
namespace seacoral::reasons {

inline constexpr char kOnlyFailingRuns[] = "met only by runs that then fail";
// The finding's own test does not meet the label, so the inputs of a run that does follow.
inline constexpr char kOtherInputs[] = "one such run has ";
inline constexpr char kNeedsFault[] = "only a faulting run can meet it";
inline constexpr char kDeadAsBuilt[] = "no run of the code, as it is built here, can meet it";
inline constexpr char kNoProofCounts[] = "no proof counts, because of ";
// An analyzer starts with this if it sees a way to the label that no test can take.
inline constexpr char kNeeds[] = "it needs ";
inline constexpr char kNoStoredTest[] = "no stored test covers it; generate tests to search";

}  // namespace seacoral::reasons

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_REASONS_H_
