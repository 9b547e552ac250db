#include "app/interrupt.h"

#include <atomic>
#include <csignal>

namespace gazemap::app {
namespace {

std::atomic<bool> flag = false;

void on_signal(int signal) {
  flag = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
}

bool interrupted() { return flag; }

}  // namespace gazemap::app
