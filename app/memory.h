#pragma once

#include <QSysInfo>

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace gazemap::app {

/// Of this process. Not measured on Windows.
inline double peak_memory_mb() {
#ifdef _WIN32
  return 0;
#else
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * (QSysInfo::kernelType() == "darwin" ? 1 : 1024) / 1e6;
#endif
}

}  // namespace gazemap::app
