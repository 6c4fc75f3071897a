/* What stubs are written with. */
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_STUBS_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_STUBS_H_

#include "answers.h"
#include "call_log.h"

#endif /* SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_STUBS_H_ */
