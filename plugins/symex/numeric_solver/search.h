#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_SEARCH_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_SEARCH_H_

// The ways to look for a model. Each returns early once the objective is over.

#include <cstddef>

#include "numeric_solver/axis.h"
#include "numeric_solver/objective.h"

namespace seacoral::numeric {

struct SwarmShape {
  size_t particles;
  int iterations;
  double reach;  // Of the box, for a variable that has no bounds of its own.
};

// Particle swarm with adaptive weights. Returns the leader.
Point FlySwarm(Objective& objective, const SwarmShape& shape, Random& random);

// Newton's method on all comparisons at once, which follows thin bands that no single variable can.
void Project(Objective& objective, Random& random, Point* point);

// One variable at a time, in steps that double while they gain. Returns the distance left.
double Descend(Objective& objective, Random& random, Point* point);

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_SEARCH_H_
