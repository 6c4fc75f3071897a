#ifndef SEACORAL_PLUGINS_AFL_TARGET_FEEDBACK_H_
#define SEACORAL_PLUGINS_AFL_TARGET_FEEDBACK_H_

#include "seacoral/kit/target/target.h"

/* The next run is recorded in `map`. */
void begin_feedback(uint8_t* map);
void end_feedback(const struct run* run);

#endif /* SEACORAL_PLUGINS_AFL_TARGET_FEEDBACK_H_ */
