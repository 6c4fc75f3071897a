#ifndef SEACORAL_PLUGINS_AFL_TARGET_FEEDBACK_H_
#define SEACORAL_PLUGINS_AFL_TARGET_FEEDBACK_H_

#include "../hand_over.h"
#include "seacoral/kit/target/target.h"

void begin_feedback(struct hand_over* into);
void end_feedback(const struct run* run);

#endif /* SEACORAL_PLUGINS_AFL_TARGET_FEEDBACK_H_ */
