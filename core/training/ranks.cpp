#include "core/training/ranks.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/base/error.h"

#ifdef GAZEMAP_MPI
#include <mpi.h>
#endif

namespace gazemap {
namespace {

/// MPI opens network sockets, so it starts only under a launcher: MPICH's, Open MPI's or Slurm's.
int launched_processes() {
  for (const char* name : {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* count = std::getenv(name)) return static_cast<int>(std::strtol(count, nullptr, 10));
  }
  return 1;
}

}  // namespace

const Ranks& Ranks::world() {
  static const Ranks ranks;
  return ranks;
}

Ranks::Ranks() {
  if (launched_processes() <= 1) return;
#ifdef GAZEMAP_MPI
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &own_);
  MPI_Comm_size(MPI_COMM_WORLD, &count_);
#endif
  if (count_ == 1)
    throw Error("several processes need gazemap-mpi, and a launcher that suits the MPI it was built with");
}

void Ranks::finish() const {
#ifdef GAZEMAP_MPI
  if (count_ > 1) MPI_Finalize();
#endif
}

void Ranks::average(std::span<float> values) const {
  if (count_ == 1) return;
#ifdef GAZEMAP_MPI
  MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
#endif
  for (float& value : values) value /= static_cast<float>(count_);
}

}  // namespace gazemap
