#ifndef SEACORAL_PLUGINS_LIBFUZZER_TARGET_FEEDBACK_H_
#define SEACORAL_PLUGINS_LIBFUZZER_TARGET_FEEDBACK_H_

#include "seacoral/kit/target/target.h"

void start_feedback(void);
void begin_feedback(void);
/* Returns whether the run came closer to an open label than any before it. */
bool end_feedback(bool is_clean);

#endif /* SEACORAL_PLUGINS_LIBFUZZER_TARGET_FEEDBACK_H_ */
