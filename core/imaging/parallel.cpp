#include "core/imaging/parallel.h"

#include <atomic>
#include <exception>
#include <mutex>
#include <opencv2/core/utility.hpp>

namespace gazemap {

void parallel_for(int count, const std::function<void(int)>& job, const Progress& progress) {
  std::atomic<int> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  int done = 0;
  cv::parallel_for_(cv::Range(0, cv::getNumThreads()), [&](const cv::Range&) {
    try {
      for (int index = next++; index < count; index = next++) {
        job(index);
        const std::scoped_lock lock(mutex);
        if (progress) progress(++done, count);
      }
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gazemap
