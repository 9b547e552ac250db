#pragma once

#include <span>

namespace gazemap {

/// The processes that mpirun or srun started for one job. Started any other way, a process is alone.
class Ranks {
 public:
  static const Ranks& world();
  /// Call it after success only. A rank that ends without it makes the launcher stop the others, which would wait for
  /// ever.
  void finish() const;

  int own() const { return own_; }
  int count() const { return count_; }
  bool is_first() const { return own_ == 0; }

  /// Replaces each value with its mean over all ranks. Every rank must call it.
  void average(std::span<float> values) const;

 private:
  Ranks();

  int own_ = 0, count_ = 1;
};

}  // namespace gazemap
