// The whole kernel is one unit, so that the compiler can inline across its parts.

#include "gaps.h"
#include "search.h"
