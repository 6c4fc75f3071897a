#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "numeric_solver/search.h"

namespace seacoral::numeric {
namespace {

class Swarm {
 public:
  Swarm(Objective& objective, const SwarmShape& shape, Random& random)
      : objective_(objective),
        axes_(objective.axes()),
        shape_(shape),
        random_(random),
        weights_(objective.formula().clauses().size(), 1),
        point_(objective.formula().variables().size()) {
    for (const Axis& axis : axes_) box_.push_back(axis.WindowWithin(shape.reach));
  }

  Point Fly() {
    for (size_t i = 0; i < shape_.particles && !objective_.is_over(); ++i) {
      Particle& particle = particles_.emplace_back();
      for (const auto [least, greatest] : box_) {
        particle.position.push_back(i == 0 ? std::clamp(0.0, least, greatest)
                                           : random_.Between(least, greatest));
      }
      particle.velocity.resize(axes_.size());
      Visit(particle);
    }
    for (int iteration = 0; iteration < shape_.iterations && !objective_.is_over(); ++iteration) {
      const Place leader = Leader();
      for (size_t i = 0; i < particles_.size() && !objective_.is_over(); ++i) {
        Move(particles_[i], leader.position);
        // A third mutate widely, and a third ever more narrowly.
        const double left = 1 - static_cast<double>(iteration) / shape_.iterations;
        if (i % 3 != 2) Mutate(particles_[i], i % 3 == 0 ? 1 : std::pow(left, 8) / 2);
        Visit(particles_[i]);
      }
      const std::vector<double>& distances = Leader().distances;
      for (size_t i = 0; i < weights_.size(); ++i) weights_[i] += distances[i] > 0 ? 1 : 0;
    }
    return particles_.empty() ? point_ : PointAt(Leader().position);
  }

 private:
  // The distances are kept by clause, since the weights change.
  struct Place {
    std::vector<double> position;
    std::vector<double> distances;
  };

  struct Particle {
    std::vector<double> position;
    std::vector<double> velocity;
    Place best;
  };

  // The published fitness is the sum of the weights less this.
  double Cost(const std::vector<double>& distances) const {
    double cost = 0;
    for (size_t i = 0; i < weights_.size(); ++i) cost += weights_[i] * distances[i];
    return cost;
  }

  const Place& Leader() const {
    const auto cost = [&](const Particle& particle) { return Cost(particle.best.distances); };
    return std::ranges::min_element(particles_, {}, cost)->best;
  }

  const Point& PointAt(const std::vector<double>& position) {
    for (size_t i = 0; i < axes_.size(); ++i)
      point_[axes_[i].variable()] = axes_[i].FromReal(position[i]);
    return point_;
  }

  void Visit(Particle& particle) {
    objective_.Try(PointAt(particle.position));
    distances_.clear();
    for (const NodeId clause : objective_.formula().clauses())
      distances_.push_back(objective_.DistanceOf(clause));
    if (particle.best.distances.empty() || Cost(distances_) < Cost(particle.best.distances)) {
      particle.best.position = particle.position;
      particle.best.distances = distances_;
    }
  }

  void Move(Particle& particle, const std::vector<double>& leader) {
    const double inertia = random_.Between(0.1, 0.5);
    const auto pull = [&] {
      const double strength = random_.Between(1.5, 2);
      return strength * random_.Between(0, 1);
    };
    const double to_own = pull();
    const double to_leader = pull();
    for (size_t i = 0; i < axes_.size(); ++i) {
      double& x = particle.position[i];
      double& v = particle.velocity[i];
      v = inertia * v + to_own * (particle.best.position[i] - x) + to_leader * (leader[i] - x);
      if (!std::isfinite(v)) v = 0;
      const double unchecked = x + v;
      x = std::clamp(unchecked, box_[i].least, box_[i].greatest);
      if (x != unchecked) v = -v;
    }
  }

  void Mutate(Particle& particle, double share) {
    for (size_t i = 0; i < axes_.size(); ++i) {
      if (!random_.OneIn(axes_.size() + 1)) continue;
      double& x = particle.position[i];
      x += share * (random_.Between(box_[i].least, box_[i].greatest) - x);
    }
  }

  Objective& objective_;
  const std::vector<Axis>& axes_;
  const SwarmShape shape_;
  Random& random_;
  std::vector<Axis::Window> box_;
  std::vector<double> weights_;
  std::vector<Particle> particles_;
  Point point_;
  std::vector<double> distances_;
};

}  // namespace

Point FlySwarm(Objective& objective, const SwarmShape& shape, Random& random) {
  return Swarm(objective, shape, random).Fly();
}

}  // namespace seacoral::numeric
