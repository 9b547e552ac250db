#pragma once

#include "core/imaging/parallel.h"
#include "core/nets/example.h"
#include "core/search/latency.h"
#include "core/search/predictor.h"

namespace gazemap {

/// What was measured of one supernet: all that a search needs besides its weights. It lies beside them.
struct Survey {
  Bytes fingerprint;            ///< Of the supernet.
  std::vector<Bytes> pictures;  ///< Crops as JPEG, on which each sub-network's batch statistics are measured.
  Predictor predictor;
  std::vector<MeasuredSubnet> measured;  ///< Drawn at random.
  double rank_correlation = 0;           ///< Of the predictor, on networks that it had not learnt from.
  double flops_rank_correlation = 0;     ///< The same for taking more FLOPS to be better.

  struct Named {
    std::string name;
    MeasuredSubnet found;
    double random_search_error_deg;
  };
  std::vector<Named> named;

  static Path file_for(Path supernet) { return supernet.replace_extension(".survey"); }
  static Survey load(const Path& file);
  void save(const Path& file) const;
};

struct SurveyJob {
  Path supernet;
  int networks = 300;
  int examples = 1024;
  Hardware hardware;
  bool bfloat16 = false;
};

/// Measures random sub-networks on `held_out`, fits the predictor, and searches for the named sizes.
/// A few of `pictures` are kept in the survey.
Survey take_survey(const SurveyJob& job, ExampleSource& pictures, ExampleSource& held_out, const Progress& progress);

}  // namespace gazemap
